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
        let patterns: [fn(u32) -> u32; 4] =
            [|lane| lane * 37 % 101, |lane| 98 + lane.min(1), |lane| !lane, |lane| 99 + lane / 3];
        for pattern in patterns {
            let indices = S::u32s::from_fn(simd, |lane| pattern(lane as u32));
            let right: Vec<u32> = indices.as_slice().iter().map(|&i| i.min(99) * 7 + 3).collect();
            assert_eq!(gather(simd, &table, indices).as_slice(), right);
            assert_eq!(gather_runs(simd, &table, indices).as_slice(), right);
        }
    }

    #[test]
    fn gathers_match_plain_indexing_and_stay_in_the_table() {
        for level in crate::lanes::levels() {
            dispatch!(level, simd => check(simd));
        }
    }
}
