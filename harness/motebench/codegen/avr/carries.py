"""Makes it cheaper for carry chains to take turns.

Saving one carry and raising another are two instructions. A rotation does both: the flag enters
the register at one end, and the carry that waited there leaves at the other.
"""

from collections import Counter

from motebench.codegen.avr.program import ZERO, Byte, Program, Step

KEEP_THE_FLAG = frozenset(("comment", "fetch", "eor", "and"))


def exchange_carries(program: Program) -> list[Step]:
    """The program's steps, with rotations for the carries that serve once and not as masks."""
    steps = list(program.steps)
    uses = Counter(byte for step in steps for byte in step.operands)
    uses.update(program.outputs.values())
    raised = [step.operands[0] for step in steps if step.mnemonic == "raise"]
    plain = {carry for carry in raised if uses[carry] == 1 and carry.constant is None}
    rotated_by: dict[Byte, str] = {}
    setter = 0  # the last step that changed the flag
    for at, step in enumerate(steps):
        if step.mnemonic == "raise" and (incoming := step.operands[0]) in plain:
            outgoing = steps[setter].carry
            rotation = "rol" if rotated_by.get(incoming) == "ror" else "ror"
            if outgoing in plain and outgoing is not incoming:
                steps[setter] = steps[setter]._replace(carry=None)
                steps[at] = Step(rotation, (incoming,), (outgoing,))
                rotated_by[outgoing] = rotation
            else:
                steps[at] = Step(rotation, (incoming,), (Byte(),))
        elif step.mnemonic == "raise":
            steps[at] = Step("cp", (ZERO, *step.operands))
        if step.mnemonic not in KEEP_THE_FLAG:
            setter = at
    return steps
