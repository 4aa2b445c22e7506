"""A run of squarings as a matrix in flash, with a branch on each bit of the element."""

from motebench.catalog.configuration import Configuration
from motebench.codegen.avr.binary_frame import (
    FIRST,
    LOW,
    OUTPUT,
    X,
    Y,
    Z,
    advance,
    kernel,
    registers,
    too_large,
    unless,
    upper,
)
from motebench.codegen.binary.polynomial import Modulus
from motebench.codegen.emitter import Assembly
from motebench.codegen.source import SourceFile

TOTAL = registers(1, 21)
BITS, BYTES_LEFT = "r24", "r25"
MOST_TABLE_BYTES = 1 << 15  # half of what lpm reaches


def run_by_table(config: Configuration) -> SourceFile:
    """The columns are taken in strips that fit the registers."""
    size, rows = config.limbs, Modulus.of(config).frobenius_rows
    if size * len(rows) > MOST_TABLE_BYTES:
        raise too_large(config, "frobenius=squares")
    strips = [range(start, min(start + len(TOTAL), size)) for start in range(0, size, len(TOTAL))]
    asm = Assembly(config, "fe_frobenius_run", "A run of squarings by table.")
    matrix = [row >> 8 * column & 0xFF for strip in strips for row in rows for column in strip]
    table = asm.table("fe_frobenius_rows", "Each strip of the images of z^i", matrix, alignment=2)

    with kernel(asm, "fe_frobenius_run", "c = a, squared (m - 1) / 2 times"):
        asm("movw", Y, OUTPUT)
        for strip in strips:
            asm.comment(f"Bytes {strip[0]} to {strip[-1]}")
            asm("ldi", Z, f"lo8({table} + {strip.start * len(rows)})")
            asm("ldi", upper(Z), f"hi8({table} + {strip.start * len(rows)})")
            _add_rows(asm, TOTAL[: len(strip)])
    return asm.source()


def _add_rows(asm: Assembly, total: list[str]) -> None:
    for register in total:
        asm("clr", register)
    asm("movw", X, FIRST)
    asm("ldi", BYTES_LEFT, asm.config.limbs)
    next_byte = asm.label(asm.new_label("byte"))
    asm("ld", BITS, "X+")
    asm("sec")  # this bit follows the eight, and is the last to leave
    asm("ror", BITS)
    next_bit = asm.label(asm.new_label("bit"))
    with unless(asm, "brcc"):
        for register in total:
            asm("lpm", LOW, "Z+")
            asm("eor", register, LOW)
        advance(asm, Z, -len(total))
    advance(asm, Z, len(total))
    asm("lsr", BITS)
    asm("brne", next_bit)
    asm("dec", BYTES_LEFT)
    asm("brne", next_byte)
    for register in total:
        asm("st", "Y+", register)
