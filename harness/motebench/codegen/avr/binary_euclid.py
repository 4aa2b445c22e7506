"""Inversion by Euclid's algorithm, in variable time, and in two passes that each fit the registers.

The first divides, from the field's polynomial and a down to the remainder 1, and notes the bits of
the quotients q. The second runs g = q g' + g'' along them, from 0 and 1 up to the inverse. The
remainders shrink and the cofactors grow, so each pass has a copy of its loop for several lengths.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from motebench.catalog.configuration import Configuration
from motebench.codegen.avr import abi
from motebench.codegen.avr.binary_frame import (
    FIRST,
    HIGH,
    LOW,
    OUTPUT,
    X,
    Y,
    Z,
    advance,
    emit,
    kernel,
    pop_pair,
    push_pair,
    registers,
    too_large,
    unless,
    upper,
)
from motebench.codegen.binary.polynomial import Modulus
from motebench.codegen.emitter import Assembly
from motebench.codegen.source import SourceFile

HELD = registers(2, 22)
NOTE, COUNT = "r23", "r24"
SET, LAST, END = 0, 1, 2  # the bits of a note: a quotient's bit, its last one, and no more notes
STAGES = 5
MB_REJECTED = 2


@dataclass
class _Polynomial:
    """The one that a pass works on. Bytes without a register follow an element at Y + 1."""

    asm: Assembly
    order: range  # of the bytes, from the busiest

    def bytes(self, span: range, *, home: str = "Y") -> Iterator[tuple[int, str]]:
        """Each index with a register to change the byte in. It leaves the flags alone."""
        for index in span:
            rank = self.order.index(index)
            if rank < len(HELD):
                yield index, HELD[rank]
            else:
                self.asm("ldd", HIGH, f"Y+{self.offset(index)}")
                yield index, HIGH
                self.asm("std", f"{home}+{self.offset(index)}", HIGH)

    def offset(self, index: int) -> int:
        return 1 + len(self.order) + self.order.index(index) - len(HELD)

    def shift(self, span: range) -> None:
        for index, register in self.bytes(span):
            self.asm("lsl" if index == span.start else "rol", register)

    def add(self, span: range) -> None:
        for index, register in self.bytes(span):
            self.asm("ldd", LOW, f"Y+{1 + index}")
            self.asm("eor", register, LOW)


def inverse(config: Configuration) -> SourceFile:
    size, modulus = config.limbs, Modulus.of(config)
    slot = size + max(0, size - len(HELD))
    if slot >= abi.REACH:
        raise too_large(config, "inv=itoh-tsujii")
    lengths = sorted({-(-size * stage // STAGES) for stage in range(1, STAGES + 1)})
    frame = 2 * slot + modulus.degree

    asm = Assembly(config, "fe_inv", "Inversion by Euclid's algorithm.")

    def point(pair: str, offset: int) -> None:
        asm("movw", pair, Y)
        advance(asm, pair, offset)

    with kernel(asm, "fe_inv", "c = 1 / a"):
        emit(asm, abi.open_frame(frame))
        push_pair(asm, Y)
        push_pair(asm, OUTPUT)
        remainder = _Polynomial(asm, range(size)[::-1])
        _load(asm, remainder, modulus)
        point(X, 1 + 2 * slot)
        _divide(asm, remainder, lengths[::-1])

        cofactor = _Polynomial(asm, range(size))
        point(X, 1 + 2 * slot)
        point(Z, slot)
        _build_cofactor(asm, cofactor, lengths)

        pop_pair(asm, X)
        for _, register in cofactor.bytes(range(size)):
            asm("st", "X+", register)
        pop_pair(asm, Y)
        emit(asm, abi.close_frame(frame))
        asm("ldi", COUNT, 0)
        asm("ldi", upper(COUNT), 0)
        with unless(asm, "brts"):
            asm("ldi", COUNT, MB_REJECTED)
    return asm.source()


def _load(asm: Assembly, remainder: _Polynomial, modulus: Modulus) -> None:
    asm.comment("Both polynomials have z^(m - 1) at the top. T says that a is not 0")
    span = range(asm.config.limbs)
    spare_bits = 8 * len(span) - modulus.degree
    low_terms = sum(1 << exponent + spare_bits for exponent in modulus.low_exponents)
    asm("movw", X, FIRST)
    asm("clr", NOTE)
    for index, register in remainder.bytes(span):
        asm("ld", register, "X+")
        asm("or", NOTE, register)
        asm("ldi", COUNT, low_terms >> 8 * index & 0xFF)
        asm("std", f"Y+{1 + index}", COUNT)
    asm("clt")
    with unless(asm, "breq"):
        asm("set")
    for _ in range(spare_bits):
        remainder.shift(span)


def _divide(asm: Assembly, remainder: _Polynomial, lengths: list[int]) -> None:
    """The divisor at Y has the degree COUNT, and has lost its leading bit. X receives the notes."""
    size, quotient_degree, done = asm.config.limbs, Z, asm.new_label("divided")
    for pair, value in (COUNT, asm.config.suite.bits), (quotient_degree, 0):
        asm("ldi", pair, f"lo8({value})")
        asm("ldi", upper(pair), f"hi8({value})")
    for length, shorter in pairwise([*lengths, 0]):
        span = range(size - length, size)
        asm.comment(f"Remainders of {length} bytes. Shift out the leading bit")
        align = asm.label(asm.new_label("align"))
        asm("adiw", quotient_degree, 1)
        asm("sbiw", COUNT, 1)
        with unless(asm, "brne"):
            asm("jmp", done)
        remainder.shift(span)
        with unless(asm, "brcs"):
            asm("rjmp", align)

        asm.comment("The remainder becomes the divisor, and their sum is what is left to divide")
        for index, register in remainder.bytes(span):
            asm("ldd", LOW, f"Y+{1 + index}")
            asm("std", f"Y+{1 + index}", register)
            asm("eor", register, LOW)

        next_bit, clear = asm.label(asm.new_label("bit")), asm.new_label("clear")
        remainder.shift(span)
        asm("ldi", NOTE, 0)
        with unless(asm, "brcs"):
            asm("rjmp", clear)
        asm("ldi", NOTE, 1 << SET)
        remainder.add(span)
        asm.label(clear)
        asm("sbiw", quotient_degree, 1)
        with unless(asm, "breq"):
            asm("st", "X+", NOTE)
            asm("rjmp", next_bit)
        asm("ori", NOTE, 1 << LAST)
        asm("st", "X+", NOTE)

        if shorter:
            asm("ldi", NOTE, f"hi8({8 * shorter + 1})")
            asm("cpi", COUNT, f"lo8({8 * shorter + 1})")
            asm("cpc", upper(COUNT), NOTE)
            with unless(asm, "brlo"):
                asm("rjmp", align)
        else:
            asm("rjmp", align)
    asm.label(done)
    asm("ldi", NOTE, 1 << END)
    asm("st", "X", NOTE)


def _build_cofactor(asm: Assembly, cofactor: _Polynomial, lengths: list[int]) -> None:
    """Horner's rule on each quotient, with g' at Y and g'' at Z. Each note adds a degree."""
    asm.comment("g = g' = 1, or 0 if a is, and g'' = 0")
    for index, register in cofactor.bytes(range(asm.config.limbs)):
        asm("clr", register)
        asm("std", f"Z+{1 + index}", register)
        if register == HIGH:
            asm("std", f"Z+{cofactor.offset(index)}", register)
        if index == 0:
            asm("bld", register, 0)
        asm("std", f"Y+{1 + index}", register)

    done = asm.new_label("inverted")
    for shorter, length in pairwise([0, *lengths]):
        asm.comment(f"Cofactors of {length} bytes")
        span, is_longest = range(length), length == lengths[-1]
        if not is_longest:
            asm("ldi", COUNT, 8 * (length - shorter) - (shorter == 0))
        next_note = asm.label(asm.new_label("note"))
        asm("ld", NOTE, "X+")
        asm("sbrc", NOTE, END)
        asm("jmp", done)
        cofactor.shift(span)
        with _if_noted(asm, SET):
            cofactor.add(span)
        with _if_noted(asm, LAST):
            for index, register in cofactor.bytes(span, home="Z"):
                asm("ldd", LOW, f"Z+{1 + index}")
                asm("eor", register, LOW)
                asm("std", f"Z+{1 + index}", register)
            for target, source in pairwise((LOW, Y, Z, LOW)):
                asm("movw", target, source)
        if is_longest:
            asm("rjmp", next_note)
        else:
            asm("dec", COUNT)
            with unless(asm, "breq"):
                asm("rjmp", next_note)
    asm.label(done)


@contextmanager
def _if_noted(asm: Assembly, bit: int) -> Iterator[None]:
    asm("sbrs", NOTE, bit)
    with unless(asm, "rjmp"):
        yield
