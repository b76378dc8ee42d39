"""The closed list of traits. A row that names any other is refused, and a test shows that each is read."""

from enum import StrEnum, auto


class Trait(StrEnum):
    """By MLIR's name where it has one. Parameters, if any, are shown as a row writes them."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name

    # Structure
    AttrSizedOperandSegments = auto()
    AttrSizedResultSegments = auto()
    EndsWith = auto()
    """`<terminator>`; implies SingleBlock."""
    FirstSegmentByDefault = auto()
    """Text that gives no segment sizes puts all operands in the first group."""
    GraphRegions = auto()
    HasParent = auto()
    """`<op,...>`"""
    IsIsolatedFromAbove = auto()
    IsTerminator = auto()
    NoRegionArguments = auto()
    NoTerminator = auto()
    ReturnLike = auto()
    SingleBlock = auto()
    Successors = auto()
    """`<count>`, or `<least,more>`"""
    Symbol = auto()
    SymbolTable = auto()
    SymbolUserOpInterface = auto()

    # Types
    AllTypesMatch = auto()
    """`<group,...>`"""
    ComparesElements = auto()
    ConditionFitsResult = auto()
    ControlsLast = auto()
    DynamicallyEqual = auto()
    """`<group,...>`"""
    Elementwise = auto()
    InferTypeOpInterface = auto()
    OperandRank = auto()
    """`<index,rank>`"""
    OperandsSameAsResultsTypeOrRef = auto()
    RankedOperands = auto()
    """Its shape rule is never given an unranked tensor."""
    ResultRank = auto()
    """`<index,rank>`"""
    ResultsBroadcastableShape = auto()
    SameElementAsInput = auto()
    SameOperandsAndResultElementType = auto()
    SameOperandsAndResultElementTypeResolveRef = auto()
    SameOperandsAndResultShape = auto()
    SameOperandsAndResultType = auto()
    SameOperandsAndResultTypeResolveRef = auto()
    SameTypeOperands = auto()

    # Shape inference
    CastOpInterface = auto()
    """The result is the operand as another type, with the same shape."""
    ForwardsConstants = auto()
    """Constants are seen through it. It is a wrapper, or has Forwards."""
    PropagatesShapes = auto()
    """It is evaluated to learn shapes, and its bodies learn its operands' types. A shape rule implies it."""
    RefinedEvenIfStatic = auto()
    """Its refinement has work to do even when its results can be no more precise."""
    TakesRefinedOperands = auto()
    """It stays valid when an operand's type becomes more precise. A shape rule implies this."""
    UpdatesHandle = auto()
    """The first result is the first operand, a list or the like, with other contents of the same type."""

    # Transformations
    IsInlinable = auto()
    """A call that may be replaced by the body of its callee."""
    KeepsConstants = auto()
    """Constants are not hoisted out of its regions."""
    TakesInlinedOps = auto()
    """Calls in its regions may be inlined, as in those of any branch, loop or wrapper."""

    # Effects
    AwaitsEffects = auto()
    """A terminator that waits for every effect in its block."""
    CannotDuplicate = auto()
    ComputedEffects = auto()
    """The dialect's hooks work the effects out for each op."""
    HidesEffects = auto()
    """It is declared Pure, but what it calls may do anything. So it is never merged or erased."""
    Pure = auto()
    RecursiveMemoryEffects = auto()
    """It has just the effects of the ops in its regions."""
    UniqueResourceAllocation = auto()

    # Values
    ConstantLike = auto()
    """The result is the attribute `value`."""
    Forwards = auto()
    """Each result is the operand at its position, as it is."""
    IsCommutative = auto()
    IsFed = auto()
    """A caller feeds it by name. No two are the same, and none has a value that can be known."""
    IsIdempotent = auto()
    IsInvolution = auto()
    NoConstantFold = auto()
