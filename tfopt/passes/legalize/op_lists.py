"""TensorFlow's lists of which ops take its own patterns, and which may or must take XLA's kernels."""


def _ops(names: str) -> frozenset[str]:
    return frozenset(f"tf.{name}" for name in names.split())


ALWAYS_NATIVE = _ops("""
    Abs Assert Atan AvgPool3D BiasAddGrad CaseRegion Ceil CheckNumerics Const Cos CrossReplicaSum
    DiagPart Einsum Exp Expm1 FakeQuantWithMinMaxArgs Floor FusedBatchNormGradV3 FusedBatchNormV3 IFFT
    IfRegion Imag InfeedDequeueTuple IsFinite IsInf IsNan Lgamma Log1p LogSoftmax MatrixBandPart
    MatrixDiagPartV3 MaxPool3DGrad Mod OutfeedEnqueueTuple PreventGradient RandomShuffle Real Reciprocal
    Relu Relu6 ReluGrad RiscAdd RiscDot Rsqrt Select Sigmoid Sign Softmax Sqrt Tan Tanh WhileRegion
    XlaConvV2 XlaDot XlaDotV2 XlaDynamicSlice XlaEinsum XlaReduceScatter XlaReduceWindow XlaReplicaId
    XlaRngBitGenerator XlaSelectAndScatter XlaSharding XlaSort XlaVariadicReduceV2 XlaVariadicSort Yield
""")
"""These keep their native lowerings under `prefer-tf2xla`."""

MAY_FALL_BACK = _ops("""
    Acos Acosh AddN AddV2 AdjustContrastv2 AdjustHue AdjustSaturation Angle ApproximateEqual ApproxTopK
    ArgMax ArgMin Asin Asinh Atan2 Atanh BatchMatMulV2 BatchMatMulV3 BatchToSpace BesselI0e BesselI1e
    Betainc BiasAdd BitwiseAnd BitwiseOr BitwiseXor Bucketize Case Cast Cholesky ClipByValue
    CollectiveReduceV2 ComplexAbs ConcatV2 ConjugateTranspose Conv Cosh Cross CumulativeLogsumexp
    DataFormatDimMap DataFormatVecPermute DepthToSpace DepthwiseConv2dNativeBackpropFilter
    DepthwiseConv2dNativeBackpropInput Diag Digamma DivNoNan DynamicPartition Elu EluGrad EnsureShape
    Equal Erf Erfc Erfinv ExtractImagePatches FakeParam FakeQuantWithMinMaxArgsGradient
    FakeQuantWithMinMaxVarsGradient FakeQuantWithMinMaxVarsPerChannel
    FakeQuantWithMinMaxVarsPerChannelGradient FFT FFT2D FFT3D FloorDiv FloorMod Greater HSVToRGB IFFT2D
    IFFT3D Igamma Igammac IgammaGradA InplaceAdd InTopKV2 Inv Invert IRFFT2D IRFFT3D KthOrderStatistic
    LeakyRelu LeakyReluGrad LeftShift Less ListDiff Log LogicalAnd LogicalNot LowerBound LRN LRNGrad
    MakeUnique MatMul MatrixDiagV3 MatrixInverse MatrixSetDiagV3 MatrixSolve MatrixTriangularSolve
    MaxPool3DGradGrad MaxPoolGrad MaxPoolGradGrad MirrorPad MirrorPadGrad Mul Multinomial Ndtri Neg
    NextAfter NonMaxSuppressionV4 NotEqual Pad ParameterizedTruncatedNormal PlaceholderWithDefault
    Polygamma PopulationCount Pow Qr QuantizeAndDequantize QuantizeAndDequantizeV2
    QuantizeAndDequantizeV3 QuantizeAndDequantizeV4 RandomUniform RandomUniformInt RealDiv
    ReciprocalGrad Relu6Grad ResizeBilinear ResizeBilinearGrad ResizeNearestNeighbor
    ResizeNearestNeighborGrad ReverseSequence RFFT2D RFFT3D RGBToHSV RightShift Rint Roll Round
    SegmentMaxV2 SegmentMinV2 SegmentProdV2 SegmentSumV2 SelectV2 SelfAdjointEigV2 Selu SeluGrad
    SigmoidGrad Sin Slice SoftplusGrad Softsign SoftsignGrad SpaceToBatch SpaceToBatchND SpaceToDepth
    SparseToDense Square StatelessMultinomial StatelessParameterizedTruncatedNormal
    StatelessRandomGetAlg StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg
    StatelessRandomNormal StatelessRandomNormalV2 StatelessRandomUniform StatelessRandomUniformFullInt
    StatelessRandomUniformFullIntV2 StatelessRandomUniformInt StatelessRandomUniformIntV2
    StatelessRandomUniformV2 StatelessTruncatedNormal StatelessTruncatedNormalV2 StridedSlice Sub Svd
    Tan TensorScatterAdd TensorScatterSub TopKUnique TopKWithUnique TPUEmbeddingActivations Transpose
    TridiagonalMatMul TridiagonalSolve TruncateDiv TruncatedNormal TruncateMod Unique Unpack UpperBound
    Where XlaBroadcastHelper XlaCallModule XlaCustomCallV2 XlaDynamicUpdateSlice XlaKeyValueSort XlaPad
    XlaSendTPUEmbeddingGradients XlaSetBound XlaSetDynamicDimensionSize XlaSpmdFullToShardShape
    XlaSpmdShardToFullShape XlaSvd
""")
"""With `use-tf2xla-fallback`, these fall back where no native lowering applies."""

FALL_BACK_FIRST = _ops("BatchMatMulV2")

FALL_BACK_IF_PREFERRED = _ops("""
    _EagerConst _FusedConv2D _UnaryOpsComposition All AllToAll Any AvgPool AvgPool3DGrad AvgPoolGrad
    BatchToSpaceND Bitcast BroadcastTo CollectivePermute Complex ConcatV2 Conj Conv2D
    Conv2DBackpropFilter Conv2DBackpropInput Conv3D Conv3DBackpropFilterV2 Conv3DBackpropInputV2 Cumprod
    Cumsum DepthwiseConv2dNative Div DynamicStitch Empty ExpandDims FakeQuantWithMinMaxVars Fill
    FusedBatchNorm FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormV2 GatherNd GatherV2
    GreaterEqual Identity IdentityN InplaceUpdate InvertPermutation IRFFT L2Loss LegacyCall LessEqual
    LinSpace LogicalOr Max Maximum MaxPool MaxPool3D Mean Min Minimum MulNoNan OneHot OnesLike Pack
    PadV2 ParallelDynamicStitch PartitionedCall Prod Qr RandomStandardNormal RandomUniform Range Reshape
    ReverseV2 RFFT RsqrtGrad ScatterNd Shape Sinh Size Slice SoftmaxCrossEntropyWithLogits Softplus
    SparseMatMul SparseSoftmaxCrossEntropyWithLogits Split SplitV SqrtGrad SquaredDifference Squeeze
    StatefulPartitionedCall StatelessParameterizedTruncatedNormal StopGradient StridedSlice
    StridedSliceGrad Sum TanhGrad TensorScatterUpdate Tile TopKV2 UnsortedSegmentMax UnsortedSegmentMin
    UnsortedSegmentProd UnsortedSegmentSum Xdivy XlaAllReduce XlaGather XlaSendTPUEmbeddingGradients
    Xlog1py Xlogy ZerosLike Zeta
""")
"""Under `prefer-tf2xla`, these fall back too."""
