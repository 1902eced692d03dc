//! Tile numbers between commas. They are most of most maps, so they are read eight bytes at a time.

use heading_art::Stamp;

use crate::document::{CONTENT, Node};
use crate::error::Result;

/// The stamp for each number. It stops soon after `count` of them.
pub(super) fn read(
    holder: Node<'_>,
    count: usize,
    mut stamp: impl FnMut(u32) -> Result<Stamp>,
) -> Result<Vec<Stamp>> {
    let text = holder.text(CONTENT);
    let bytes = text.as_bytes();
    let mut stamps = Vec::with_capacity(count.min(bytes.len()));
    let mut at = 0;
    while at < bytes.len() && stamps.len() <= count {
        let eight = bytes[at..].first_chunk().map_or(0, |&eight| u64::from_le_bytes(eight));
        if let Some([a, b, c, d]) = four_digits(eight) {
            stamps.extend([stamp(a)?, stamp(b)?, stamp(c)?, stamp(d)?]);
            at += 8;
        } else if let Some(([a, b], length)) = two_numbers(eight) {
            stamps.push(stamp(a)?);
            stamps.push(stamp(b)?);
            at += length;
        } else if bytes[at] == b',' || bytes[at].is_ascii_whitespace() {
            at += 1;
        } else {
            let (gid, length) = any_number(&bytes[at..]).ok_or_else(|| {
                let word = text[at..].split([',', '\n', '\r']).next().unwrap_or_default();
                holder.error_in(word, format!("{word:?} is not a tile number"))
            })?;
            stamps.push(stamp(gid)?);
            at += length + usize::from(bytes.get(at + length) == Some(&b','));
        }
    }
    Ok(stamps)
}

/// The value and length of the digits at the start.
#[inline]
fn any_number(text: &[u8]) -> Option<(u32, usize)> {
    let (mut number, mut length) = (0_u32, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(length) {
        number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
        length += 1;
    }
    (length > 0).then_some((number, length))
}

/// Four numbers of one digit, each with its comma.
#[inline]
fn four_digits(text: u64) -> Option<[u32; 4]> {
    const EACH: u64 = 0x0001_0001_0001_0001;
    let values = text ^ u64::from_le_bytes(*b"0,0,0,0,");
    let above_nine = (values.wrapping_add(EACH * 6) | values) & (EACH * 0xfff0);
    (above_nine == 0).then(|| [0, 16, 32, 48].map(|shift| u32::from((values >> shift) as u16)))
}

/// Two numbers of up to four digits, each with its comma, and their length. It has no branch on the
/// number of digits, which a processor can't predict.
#[inline]
fn two_numbers(text: u64) -> Option<([u32; 2], usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let values = text ^ (EACH * u64::from(b'0'));
    let above_nine = (values.wrapping_add(EACH * (0x80 - 10)) | values) & (EACH * 0x80);
    let first_end = above_nine.trailing_zeros() / 8;
    let second_end = (above_nine & above_nine.wrapping_sub(1)).trailing_zeros() / 8;
    let number = |start: u32, end: u32| {
        let digits = end.wrapping_sub(start);
        if !(1..=4).contains(&digits) || text.checked_shr(8 * end)? as u8 != b',' {
            return None;
        }
        let padded = ((values >> (8 * start)) as u32) << (32 - 8 * digits);
        let pairs = (padded * 10 + (padded >> 8)) & 0x00ff_00ff;
        Some((pairs & 0xff) * 100 + (pairs >> 16))
    };
    Some(([number(0, first_end)?, number(first_end + 1, second_end)?], second_end as usize + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_ways_agree_with_the_standard_parser_on_all_mixes_of_digits_and_their_neighbours() {
        let letters = b"09,/:\xc3";
        let mut taken = [0; 2];
        for choice in 0..6_usize.pow(8) {
            let text: [u8; 8] =
                std::array::from_fn(|i| letters[choice / 6_usize.pow(i as u32) % 6]);
            let parse = |length: usize| {
                let list = str::from_utf8(&text[..length]).unwrap().strip_suffix(',').unwrap();
                list.split(',').map(|word| word.parse().unwrap()).collect::<Vec<u32>>()
            };
            if let Some(four) = four_digits(u64::from_le_bytes(text)) {
                assert_eq!(parse(8), four);
                taken[0] += 1;
            }
            if let Some((two, length)) = two_numbers(u64::from_le_bytes(text)) {
                assert_eq!(parse(length), two);
                taken[1] += 1;
            }
        }
        assert!(taken[0] == 16 && taken[1] > 5000, "{taken:?}");
    }
}
