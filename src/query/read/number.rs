//! JSON numbers as exact integers. No float is involved, so none is rounded into or out of being one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotInteger {
    NotANumber,
    Fraction,
    TooLarge,
}

/// `text` is one valid JSON value.
pub fn integer(text: &str) -> Result<i64, NotInteger> {
    text.parse().or_else(|_| with_point_or_exponent(text))
}

/// The pair of plain integers that the text starts with, as in `[12, 7]`, and the text after it.
#[inline(always)]
#[expect(clippy::inline_always, reason = "a call costs as much as a short pair")]
pub fn leading_pair(text: &[u8]) -> Option<([i64; 2], &[u8])> {
    let (first, rest) = leading_integer(text.strip_prefix(b"[")?)?;
    let (second, rest) = leading_integer(after_comma(rest)?)?;
    Some(([first, second], rest.strip_prefix(b"]")?))
}

/// Skips a comma, and perhaps a space.
pub fn after_comma(text: &[u8]) -> Option<&[u8]> {
    let rest = text.strip_prefix(b",")?;
    Some(rest.strip_prefix(b" ").unwrap_or(rest))
}

/// It reads up to 18 digits, which cannot overflow.
#[inline(always)]
#[expect(clippy::inline_always, reason = "a call costs as much as a short number")]
fn leading_integer(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, digits) = bytes.strip_prefix(b"-").map_or((1, bytes), |rest| (-1, rest));
    let leading = digits.iter().take(18).take_while(|byte| byte.is_ascii_digit());
    let (value, count) = leading
        .fold((0, 0), |(value, count), &digit| (10 * value + i64::from(digit - b'0'), count + 1));
    let is_json = count == 1 || (count > 1 && digits[0] != b'0');
    is_json.then(|| (sign * value, &digits[count..]))
}

fn with_point_or_exponent(text: &str) -> Result<i64, NotInteger> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    if !text.starts_with(|first: char| first.is_ascii_digit()) {
        return Err(NotInteger::NotANumber);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    let zeros = digits().rev().take_while(|&digit| digit == b'0').count();
    let significant = whole.len() + fraction.len() - zeros;
    if significant == 0 {
        return Ok(0);
    }
    let beyond_any_body = if exponent.starts_with('-') { i64::MIN } else { i64::MAX };
    let exponent = i128::from(exponent.parse().unwrap_or(beyond_any_body));
    let power = exponent + zeros as i128 - fraction.len() as i128;
    if power < 0 {
        return Err(NotInteger::Fraction);
    }
    (digits().take(significant))
        .try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add(i64::from(digit - b'0')))
        .and_then(|value| value.checked_mul(sign * 10_i64.checked_pow(power.try_into().ok()?)?))
        .ok_or(NotInteger::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::NotInteger::{Fraction, NotANumber, TooLarge};
    use super::integer;

    #[test]
    fn every_spelling_is_read_exactly() {
        for (text, expected) in [
            ("8.0", Ok(8)),
            ("-0.0", Ok(0)),
            ("1e9", Ok(1_000_000_000)),
            ("-1.5E+1", Ok(-15)),
            ("1200e-2", Ok(12)),
            ("0.000000000000000000000007e24", Ok(7)),
            ("845816889135658.00", Ok(845_816_889_135_658)),
            ("0e99999999999999999999", Ok(0)),
            ("8.5", Err(Fraction)),
            ("8.000000000000000000001", Err(Fraction)),
            ("1e-99999999999999999999", Err(Fraction)),
            ("9223372036854775808", Err(TooLarge)),
            ("1e99999999999999999999", Err(TooLarge)),
            ("\"8\"", Err(NotANumber)),
            ("true", Err(NotANumber)),
        ] {
            assert_eq!(integer(text), expected, "{text}");
        }
    }
}
