"""The closed list of traits. A row that names any other is refused, and a test shows that each is read."""


class Trait(str):
    """By MLIR's name where it has one. Parameters, if any, are shown as a row writes them.

    It is no `StrEnum`, since making one of this size takes a fiftieth of a small run.
    """

    # Structure
    AttrSizedOperandSegments: "Trait"
    AttrSizedResultSegments: "Trait"
    EndsWith: "Trait"
    """`<terminator>`; implies SingleBlock."""
    FirstSegmentByDefault: "Trait"
    """Text that gives no segment sizes puts all operands in the first group."""
    GraphRegions: "Trait"
    HasParent: "Trait"
    """`<op,...>`"""
    IsIsolatedFromAbove: "Trait"
    IsTerminator: "Trait"
    NoRegionArguments: "Trait"
    NoTerminator: "Trait"
    ReturnLike: "Trait"
    SingleBlock: "Trait"
    Successors: "Trait"
    """`<count>`, or `<least,more>`"""
    Symbol: "Trait"
    SymbolTable: "Trait"
    SymbolUserOpInterface: "Trait"

    # Types
    AllTypesMatch: "Trait"
    """`<group,...>`"""
    ComparesElements: "Trait"
    ConditionFitsResult: "Trait"
    ControlsLast: "Trait"
    DynamicallyEqual: "Trait"
    """`<group,...>`"""
    Elementwise: "Trait"
    InferTypeOpInterface: "Trait"
    OperandRank: "Trait"
    """`<index,rank>`"""
    OperandsSameAsResultsTypeOrRef: "Trait"
    RankedOperands: "Trait"
    """Its shape rule is never given an unranked tensor."""
    ResultRank: "Trait"
    """`<index,rank>`"""
    ResultsBroadcastableShape: "Trait"
    SameElementAsInput: "Trait"
    SameOperandsAndResultElementType: "Trait"
    SameOperandsAndResultElementTypeResolveRef: "Trait"
    SameOperandsAndResultShape: "Trait"
    SameOperandsAndResultType: "Trait"
    SameOperandsAndResultTypeResolveRef: "Trait"
    SameTypeOperands: "Trait"

    # Shape inference
    CastOpInterface: "Trait"
    """The result is the operand as another type, with the same shape."""
    ForwardsConstants: "Trait"
    """Constants are seen through it. It is a wrapper, or has Forwards."""
    PropagatesShapes: "Trait"
    """It is evaluated to learn shapes, and its bodies learn its operands' types. A shape rule implies it."""
    RefinedEvenIfStatic: "Trait"
    """Its refinement has work to do even when its results can be no more precise."""
    TakesRefinedOperands: "Trait"
    """It stays valid when an operand's type becomes more precise. A shape rule implies this."""
    UpdatesHandle: "Trait"
    """The first result is the first operand, a list or the like, with other contents of the same type."""

    # Transformations
    IsInlinable: "Trait"
    """A call that may be replaced by the body of its callee."""
    KeepsConstants: "Trait"
    """Constants are not hoisted out of its regions."""
    TakesInlinedOps: "Trait"
    """Calls in its regions may be inlined, as in those of any branch, loop or wrapper."""

    # Effects
    AwaitsEffects: "Trait"
    """A terminator that waits for every effect in its block."""
    CannotDuplicate: "Trait"
    ComputedEffects: "Trait"
    """The dialect's hooks work the effects out for each op."""
    HidesEffects: "Trait"
    """It is declared Pure, but what it calls may do anything. So it is never merged or erased."""
    Pure: "Trait"
    RecursiveMemoryEffects: "Trait"
    """It has just the effects of the ops in its regions."""
    UniqueResourceAllocation: "Trait"

    # Values
    ConstantLike: "Trait"
    """The result is the attribute `value`."""
    Forwards: "Trait"
    """Each result is the operand at its position, as it is."""
    IsCommutative: "Trait"
    IsFed: "Trait"
    """A caller feeds it by name. No two are the same, and none has a value that can be known."""
    IsIdempotent: "Trait"
    IsInvolution: "Trait"
    NoConstantFold: "Trait"


TRAITS = {name: Trait(name) for name in Trait.__annotations__}
for _name, _trait in TRAITS.items():
    setattr(Trait, _name, _trait)
