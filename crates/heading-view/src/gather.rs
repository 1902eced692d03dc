//! Table look-ups for a whole vector. This is the crate's only `unsafe` code: the portable
//! vector library has no gather, and the processor's is much faster than lane-by-lane loads.

use fearless_simd::{Simd, prelude::*};

/// `table[index]` for each lane. An index past the end reads the last entry.
#[inline(always)]
#[allow(unsafe_code, reason = "gather instructions take a pointer")]
pub(crate) fn gather<S: Simd>(simd: S, table: &[u32], indices: S::u32s) -> S::u32s {
    // The instructions take signed indices.
    let last = (table.len().checked_sub(1).expect("tables are never empty")).min(i32::MAX as usize);
    let indices = indices.min(last as u32);

    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm256_i32gather_epi32, _mm512_i32gather_epi32};

        use fearless_simd::{Level, u32x8, u32x16};

        let start = table.as_ptr().cast();
        match simd.level() {
            Level::Avx512(proof) => {
                let indices = u32x16::from_slice(proof, indices.as_slice()).into();
                // SAFETY: `proof` shows that the processor has AVX-512, and every index is
                // from 0 to `last`.
                let found = unsafe { _mm512_i32gather_epi32::<4>(indices, start) };
                return S::u32s::from_slice(simd, u32x16::simd_from(proof, found).as_slice());
            }
            Level::Avx2(proof) => {
                let indices = u32x8::from_slice(proof, indices.as_slice()).into();
                // SAFETY: as above, for AVX2.
                let found = unsafe { _mm256_i32gather_epi32::<4>(start, indices) };
                return S::u32s::from_slice(simd, u32x8::simd_from(proof, found).as_slice());
            }
            _ => {}
        }
    }
    S::u32s::from_fn(
        simd,
        #[inline(always)]
        |lane| table[indices[lane] as usize],
    )
}

/// `table[index]` and `table[index + 1]` for each lane. An index past the end reads the last pair.
#[inline(always)]
#[allow(unsafe_code, reason = "gather instructions take a pointer")]
pub(crate) fn gather_pairs<S: Simd>(simd: S, table: &[u32], indices: S::u32s) -> [S::u32s; 2] {
    let last = (table.len().checked_sub(2).expect("the table has a pair")).min(i32::MAX as usize);
    let indices = indices.min(last as u32);

    // A gather takes as long for a lane of 64 bits as for one of 32.
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm256_i32gather_epi64, _mm512_i32gather_epi64};

        use fearless_simd::{Level, u32x8, u32x16};

        let start = table.as_ptr().cast();
        match simd.level() {
            Level::Avx512(proof) => {
                let (low, high) = u32x16::from_slice(proof, indices.as_slice()).split();
                // SAFETY: `proof` shows that the processor has AVX-512, and every index is
                // from 0 to `last`, which another entry follows.
                let (low, high) = unsafe {
                    let low = _mm512_i32gather_epi64::<4>(low.into(), start);
                    (low, _mm512_i32gather_epi64::<4>(high.into(), start))
                };
                let low = S::u32s::from_slice(simd, u32x16::simd_from(proof, low).as_slice());
                let high = S::u32s::from_slice(simd, u32x16::simd_from(proof, high).as_slice());
                return low.deinterleave(high).into();
            }
            Level::Avx2(proof) => {
                let (low, high) = u32x8::from_slice(proof, indices.as_slice()).split();
                // SAFETY: as above, for AVX2.
                let (low, high) = unsafe {
                    let low = _mm256_i32gather_epi64::<4>(start, low.into());
                    (low, _mm256_i32gather_epi64::<4>(start, high.into()))
                };
                let low = S::u32s::from_slice(simd, u32x8::simd_from(proof, low).as_slice());
                let high = S::u32s::from_slice(simd, u32x8::simd_from(proof, high).as_slice());
                return low.deinterleave(high).into();
            }
            _ => {}
        }
    }
    [gather(simd, table, indices), gather(simd, table, indices + 1)]
}

/// [`gather_pairs`], faster where they all lie within two vectors' length of the first.
#[inline(always)]
pub(crate) fn gather_near_pairs<S: Simd>(simd: S, table: &[u32], indices: S::u32s) -> [S::u32s; 2] {
    let (lanes, offsets) = (S::u32s::LEN, indices - indices[0]);
    match table.get(indices[0] as usize..).and_then(|rest| rest.get(..2 * lanes)) {
        Some(stretch) if offsets.simd_lt(2 * lanes as u32 - 1).all_true() => {
            let low = S::u32s::from_slice(simd, &stretch[..lanes]);
            let high = S::u32s::from_slice(simd, &stretch[lanes..]);
            let left = low.concat_swizzle_dyn(high, lane_bytes::<S>(offsets));
            [left, low.concat_swizzle_dyn(high, lane_bytes::<S>(offsets + 1))]
        }
        _ => gather_pairs(simd, table, indices),
    }
}

/// The bytes that a swizzle takes to choose these lanes.
#[inline(always)]
pub(crate) fn lane_bytes<S: Simd>(lanes: S::u32s) -> S::u8s {
    (lanes * 0x0404_0404 + 0x0302_0100).bitcast()
}

/// [`gather`], faster where each index equals that of the first lane or the last.
#[inline(always)]
pub(crate) fn gather_runs<S: Simd>(simd: S, table: &[u32], indices: S::u32s) -> S::u32s {
    let (first, last) = (indices[0], indices[S::u32s::LEN - 1]);
    let is_first = indices.simd_eq(first);
    match (table.get(first as usize), table.get(last as usize)) {
        (Some(&first), Some(&second)) if (is_first | indices.simd_eq(last)).all_true() => {
            is_first.select(S::u32s::splat(simd, first), S::u32s::splat(simd, second))
        }
        _ => gather(simd, table, indices),
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;

    fn check<S: Simd>(simd: S) {
        let table: Vec<u32> = (0..100).map(|index| index * 7 + 3).collect();
        let patterns: [fn(u32) -> u32; 6] = [
            |lane| lane * 37 % 101,
            |lane| 98 + lane.min(1),
            |lane| !lane,
            |lane| 99 + lane / 3,
            |lane| 5 + lane * 2,
            |lane| 5 + lane * 2 + lane.min(1),
        ];
        for pattern in patterns {
            let indices = S::u32s::from_fn(simd, |lane| pattern(lane as u32));
            let right: Vec<u32> = indices.as_slice().iter().map(|&i| i.min(99) * 7 + 3).collect();
            assert_eq!(gather(simd, &table, indices).as_slice(), right);
            assert_eq!(gather_runs(simd, &table, indices).as_slice(), right);
            let right = [3, 10].map(|first| -> Vec<u32> {
                indices.as_slice().iter().map(|&i| i.min(98) * 7 + first).collect()
            });
            for pairs in [gather_pairs::<S>, gather_near_pairs::<S>] {
                assert_eq!(
                    pairs(simd, &table, indices).map(|lanes| lanes.as_slice().to_vec()),
                    right
                );
            }
        }
    }

    #[test]
    fn gathers_match_plain_indexing_and_stay_in_the_table() {
        for level in crate::lanes::levels() {
            dispatch!(level, simd => check(simd));
        }
    }
}
