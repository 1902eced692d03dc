//! Asks for memory before it is needed. It is the crate's only `unsafe`, and changes no result.

/// Starts fetching the item that lies `ahead` places after this one, whether or not there is one.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T, ahead: usize) {
    let address = std::ptr::from_ref(item).wrapping_add(ahead);
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "the standard library has no safe way")]
    // SAFETY: every x86-64 has SSE, and a prefetch reads nothing and can't fault at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
