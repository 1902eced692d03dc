//! The one place where work is shared between threads.

/// Calls `work` with each chunk and its index, in any order.
pub(crate) fn for_each_chunk<T: Send>(
    items: &mut [T],
    length: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    #[cfg(feature = "rayon")]
    if rayon::current_num_threads() > 1 {
        use rayon::prelude::*;

        let chunks = items.par_chunks_mut(length).with_max_len(1);
        return chunks.enumerate().for_each(|(index, chunk)| work(index, chunk));
    }
    items.chunks_mut(length).enumerate().for_each(|(index, chunk)| work(index, chunk));
}
