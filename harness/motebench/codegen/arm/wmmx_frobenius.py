"""A run of squarings is linear over GF(2), so it adds up a row of a table for each digit."""

from collections.abc import Sequence

from motebench.catalog.configuration import Configuration
from motebench.codegen.arm.binary_field import words_for
from motebench.codegen.arm.instructions import WORD_BITS, WORD_MASK, Shifted, Value
from motebench.codegen.arm.wmmx import REACH, WIDE_BITS, WIDE_BYTES, wide_kernel, widths
from motebench.codegen.binary.polynomial import Modulus
from motebench.codegen.emitter import Assembly
from motebench.codegen.source import SourceFile

DIGIT_BITS = 2  # with more, the table of a 271-bit field would outgrow the data cache
ENTRY_SHIFT = 3
COLUMN_BYTES = WIDE_BYTES << DIGIT_BITS


def _table(asm: Assembly, modulus: Modulus) -> str:
    """For each place of a digit, a column for each doubleword of the four images."""
    rows = [*modulus.frobenius_rows, 0]
    words = [
        row >> start + half & WORD_MASK
        for low, high in zip(rows[::2], rows[1::2], strict=False)
        for start in range(0, modulus.degree, WIDE_BITS)
        for row in (0, low, high, low ^ high)
        for half in (0, WORD_BITS)
    ]
    summary = "The images of 0, 1, z and z + 1, times each power of z^2"
    return asm.table("fe_frobenius_rows", summary, words, alignment=WIDE_BYTES)


def run_by_table(config: Configuration) -> SourceFile:
    modulus = Modulus.of(config)
    m, n = modulus.degree, words_for(modulus.degree)
    asm = Assembly(config, "fe_frobenius_run", "A run of squarings by table, with Wireless MMX.")
    symbol, place_bytes = _table(asm, modulus), COLUMN_BYTES * len(widths(m))
    with wide_kernel(asm, "c = a, squared (m - 1) / 2 times", 2) as w:
        k = w.k
        c, a = k.arguments
        words, mask = k.array(a, n), k.register(COLUMN_BYTES - WIDE_BYTES)
        base, offset = k.literal(symbol), 0
        total: Sequence[Value] = []
        for bit in range(0, m, DIGIT_BITS):
            if offset + place_bytes > REACH:
                base, offset = k.compute("add", base, offset), 0
            digit = Shifted(words[bit // WORD_BITS], "ror", (bit - ENTRY_SHIFT) % WORD_BITS)
            address = k.compute("add", base, k.compute("and", mask, digit))
            row = [
                w.load(address, offset + COLUMN_BYTES * i, "table", whole)
                for i, whole in enumerate(widths(m))
            ]
            total = [w.xor(*pair) for pair in zip(total, row, strict=True)] if total else row
            offset += place_bytes
        k.output(c, w.words(total)[:n])
    return asm.source()
