//! Reduces a frame to the 256 colours of a GIF.

use color_quant::NeuQuant;

/// The index of a pixel that keeps what the last frame showed.
pub(crate) const UNCHANGED: u8 = 255;
/// Colours that differ only in their two low bits share a bin.
const BINS: usize = 1 << 18;
const SAMPLES: usize = 24_000;

/// Returns a palette of red, green and blue bytes, and each pixel's index in it. A pixel of 0 is
/// [`UNCHANGED`].
pub(crate) fn quantise(pixels: &[u32]) -> (Vec<u8>, Vec<u8>) {
    // Each bin's place in `colours`, counted from 1.
    let mut places = vec![0; BINS];
    let mut colours: Vec<Used> = Vec::new();
    for &pixel in pixels.iter().filter(|&&pixel| pixel != 0) {
        let place = &mut places[bin(pixel)];
        if *place == 0 {
            colours.push(Used { rgba: pixel.rotate_left(8).to_be_bytes(), count: 0 });
            *place = colours.len() as u32;
        }
        colours[*place as usize - 1].count += 1;
    }
    let (mut palette, indices) = if colours.len() <= UNCHANGED.into() {
        (
            colours.iter().flat_map(|used| &used.rgba[..3]).copied().collect(),
            (0..UNCHANGED).collect(),
        )
    } else {
        merge(&colours)
    };
    palette.resize(256 * 3, 0);
    let index = |&pixel: &u32| {
        if pixel == 0 { UNCHANGED } else { indices[places[bin(pixel)] as usize - 1] }
    };
    (palette, pixels.iter().map(index).collect())
}

struct Used {
    rgba: [u8; 4],
    count: u32,
}

/// Returns a palette for colours that are too many for one, and the index of each in it.
fn merge(colours: &[Used]) -> (Vec<u8>, Vec<u8>) {
    // By the root of its count, or the floor would take the palette and leave the hero grey.
    let weighted = |used: &Used| std::iter::repeat_n(used.rgba, used.count.isqrt() as usize);
    let samples: Vec<[u8; 4]> = colours.iter().flat_map(weighted).collect();
    // It learns from a steady number of samples: few are repeated, and many are skipped through.
    let samples = samples.repeat(SAMPLES.div_ceil(samples.len()));
    let stride = (samples.len() / SAMPLES).min(30) as i32;
    let palette = NeuQuant::new(stride, UNCHANGED.into(), samples.as_flattened());
    (
        palette.color_map_rgb(),
        colours.iter().map(|used| palette.index_of(&used.rgba) as u8).collect(),
    )
}

fn bin(pixel: u32) -> usize {
    let [_, red, green, blue] = pixel.to_be_bytes().map(|byte| usize::from(byte >> 2));
    red << 12 | green << 6 | blue
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_bright_sprite_keeps_its_colour_on_a_floor_of_many_greys() {
        let grey = |n: u32| 0xff40_4040 + n % 61 * 0x01_0101 + n % 13 * 0x0100 + n % 11;
        let mut pixels: Vec<u32> = (0..200_000).map(grey).collect();
        pixels[..100].fill(0xff20_a0ff);
        pixels[100] = 0;
        let (palette, indices) = quantise(&pixels);
        let shown = &palette[usize::from(indices[0]) * 3..][..3];
        assert!(shown.iter().zip([0x20, 0xa0, 0xff]).all(|(a, b)| a.abs_diff(b) < 24), "{shown:?}");
        assert_eq!(indices[100], UNCHANGED);
    }
}
