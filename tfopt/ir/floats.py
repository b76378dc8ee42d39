"""Every binary floating-point format of MLIR, in exact integer arithmetic, printed with LLVM's digits."""

import math

IEEE = "ieee"  # has infinities and NaNs
NAN_ONLY = "nan"  # all ones is NaN, and there is no infinity
NAN_IS_MINUS_ZERO = "nan-zero"  # the sign bit alone is NaN, and there is no infinity
FINITE = "finite"  # neither


class FloatFormat:
    """A format, converting between its bit patterns, Python floats and text."""

    def __init__(self, exponent_bits: int, fraction_bits: int, specials: str = IEEE, bias: int = 0) -> None:
        self.fraction_bits = fraction_bits
        self.specials = specials
        self.bias = bias or (1 << exponent_bits - 1) - 1
        self.width = 1 + exponent_bits + fraction_bits
        self.sign_bit = 1 << self.width - 1
        self.infinity = (1 << exponent_bits) - 1 << fraction_bits
        self.largest = {IEEE: self.infinity - 1, NAN_ONLY: self.sign_bit - 2}.get(specials, self.sign_bit - 1)

    def nan(self) -> int:
        if self.specials == IEEE:
            return self.infinity | 1 << self.fraction_bits - 1
        return self.sign_bit if self.specials == NAN_IS_MINUS_ZERO else self.sign_bit - 1

    def split(self, bits: int) -> tuple[bool, int, int] | None:
        """Return (negative, m, e) for the value ±m·2^e, or None for an infinity or a NaN."""
        magnitude = bits & self.sign_bit - 1
        if magnitude > self.largest or (self.specials == NAN_IS_MINUS_ZERO and bits == self.sign_bit):
            return None
        exponent, fraction = divmod(magnitude, 1 << self.fraction_bits)
        significand = fraction | bool(exponent) << self.fraction_bits
        return bits >= self.sign_bit, significand, max(exponent, 1) - self.bias - self.fraction_bits

    def round(self, negative: bool, numerator: int, denominator: int) -> int:
        """Return the bits nearest to a fraction, ties to even."""
        magnitude = self._magnitude(numerator, denominator) if numerator else 0
        if magnitude > self.largest:
            return self._overflow(negative)
        has_sign = negative and (magnitude or self.specials != NAN_IS_MINUS_ZERO)
        return magnitude | self.sign_bit if has_sign else magnitude

    def _magnitude(self, numerator: int, denominator: int) -> int:
        exponent = max(_log2(numerator, denominator), 1 - self.bias)
        shift = self.fraction_bits - exponent
        numerator <<= max(shift, 0)
        denominator <<= max(-shift, 0)
        significand, rest = divmod(numerator, denominator)
        significand += 2 * rest + significand % 2 > denominator
        return (exponent + self.bias - 1 << self.fraction_bits) + significand

    def _overflow(self, negative: bool) -> int:
        magnitude = {IEEE: self.infinity, FINITE: self.largest}.get(self.specials, self.nan())
        return magnitude | self.sign_bit * negative

    def to_bits(self, value: float) -> int:
        negative = math.copysign(1, value) < 0
        if math.isnan(value):
            return self.nan() | self.sign_bit * negative
        if math.isinf(value):
            return self._overflow(negative)
        return self.round(negative, *abs(value).as_integer_ratio())

    def to_float(self, bits: int) -> float:
        parts = self.split(bits)
        sign = -1.0 if bits & self.sign_bit else 1.0
        if parts is None:
            infinite = self.specials == IEEE and bits & self.sign_bit - 1 == self.infinity
            return math.copysign(math.inf if infinite else math.nan, sign)
        try:
            return sign * math.ldexp(parts[1], parts[2])
        except OverflowError:
            return sign * math.inf

    def spell(self, bits: int) -> str:
        """Six digits if they read back exactly; else all digits, if those need a point; else hex."""
        parts = self.split(bits)
        if parts is None:
            return f"0x{bits:X}"
        negative, significand, exponent = parts
        sign = "-" * negative
        if not significand:
            return f"{sign}0.000000e+00"
        digits, power = _decimal(significand, exponent, 6)
        if self.round(negative, int(digits) * 10 ** max(power, 0), 10 ** max(-power, 0)) == bits:
            return f"{sign}{digits[0]}.{digits[1:]:0<6}e{power + len(digits) - 1:+03}"
        precision = 2 + (self.fraction_bits + 1) * 59 // 196
        text = _natural(*_decimal(significand, exponent, precision), precision)
        return sign + text if "." in text else f"0x{bits:X}"


class _PowersOfTwo(FloatFormat):
    """Eight bits of exponent and nothing else: no sign, no zero."""

    def __init__(self) -> None:
        super().__init__(8, 0, NAN_ONLY)
        self.width = 8

    def split(self, bits: int) -> tuple[bool, int, int] | None:
        return None if bits > self.largest else (False, 1, bits - self.bias)

    def round(self, negative: bool, numerator: int, denominator: int) -> int:
        if not numerator:
            return 0
        nearest = _log2(4 * numerator, 3 * denominator) + self.bias
        return self.nan() if negative else min(max(nearest, 0), self.nan())

    def to_bits(self, value: float) -> int:
        return super().to_bits(value) & 0xFF


class _X87(FloatFormat):
    """80 bits, of which one stores the leading digit that other formats imply."""

    def __init__(self) -> None:
        super().__init__(15, 63)
        self.width = 80

    def split(self, bits: int) -> tuple[bool, int, int] | None:
        return super().split(self._implied(bits))

    def round(self, negative: bool, numerator: int, denominator: int) -> int:
        return self._stored(super().round(negative, numerator, denominator))

    def to_bits(self, value: float) -> int:
        bits = super().to_bits(value)
        return bits if math.isfinite(value) else self._stored(bits)

    def to_float(self, bits: int) -> float:
        return FloatFormat(15, 63).to_float(self._implied(bits))

    @staticmethod
    def _implied(bits: int) -> int:
        return bits >> 64 << 63 | bits % (1 << 63)

    @staticmethod
    def _stored(bits: int) -> int:
        high, fraction = divmod(bits, 1 << 63)
        return high << 64 | bool(high & 0x7FFF) << 63 | fraction


def _log2(numerator: int, denominator: int) -> int:
    """The floor of the logarithm of a positive fraction."""
    guess = numerator.bit_length() - denominator.bit_length()
    return guess - (numerator << max(-guess, 0) < denominator << max(guess, 0))


def _decimal(significand: int, exponent: int, precision: int) -> tuple[str, int]:
    """Return (digits, p) with digits·10^p near significand·2^exponent.

    This is not correct rounding. LLVM first cuts off the digits that an estimate says it can spare,
    and only rounds, half up, if more than `precision` remain.
    """
    zeros = (significand & -significand).bit_length() - 1
    significand = significand >> zeros
    exponent = exponent + zeros
    number, power = (significand << exponent, 0) if exponent >= 0 else (significand * 5**-exponent, exponent)
    spare = max(number.bit_length() - (precision * 196 + 58) // 59, 0) * 59 // 196
    number //= 10**spare
    extra = max(len(str(number)) - precision, 0)
    digits = str((number + 10**extra // 2) // 10**extra)
    kept = digits.rstrip("0")
    return kept, power + spare + extra + len(digits) - len(kept)


def _natural(digits: str, power: int, precision: int) -> str:
    """Positional notation, unless it needs over three zeros of padding."""
    whole = len(digits) + power
    if power > 3 or whole > precision or whole < -2:
        return f"{digits[0]}.{digits[1:] or 0}E{whole - 1:+}"
    if power >= 0:
        return digits + "0" * power
    return f"{digits[:whole]}.{digits[whole:]}" if whole > 0 else f"0.{'0' * -whole}{digits}"


FORMATS = {
    "f4E2M1FN": FloatFormat(2, 1, FINITE),
    "f6E2M3FN": FloatFormat(2, 3, FINITE),
    "f6E3M2FN": FloatFormat(3, 2, FINITE),
    "f8E3M4": FloatFormat(3, 4),
    "f8E4M3": FloatFormat(4, 3),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, NAN_IS_MINUS_ZERO, bias=11),
    "f8E4M3FN": FloatFormat(4, 3, NAN_ONLY),
    "f8E4M3FNUZ": FloatFormat(4, 3, NAN_IS_MINUS_ZERO, bias=8),
    "f8E5M2": FloatFormat(5, 2),
    "f8E5M2FNUZ": FloatFormat(5, 2, NAN_IS_MINUS_ZERO, bias=16),
    "f8E8M0FNU": _PowersOfTwo(),
    "bf16": FloatFormat(8, 7),
    "f16": FloatFormat(5, 10),
    "tf32": FloatFormat(8, 10),
    "f32": FloatFormat(8, 23),
    "f64": FloatFormat(11, 52),
    "f80": _X87(),
    "f128": FloatFormat(15, 112),
}
