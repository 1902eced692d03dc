//! Writes files without spoiling what is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use heading::UVec2;
use heading_view::Frame;

/// A file that is tried at once but written only when its content is whole, so that a long run
/// neither fails at its end nor, when it is cut short, spoils an older file.
pub(crate) struct Output {
    pub(crate) path: PathBuf,
    pub(crate) draft: BufWriter<File>,
}

impl Output {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let try_writing = || {
            let is_new = fs::symlink_metadata(path).is_err();
            File::options().append(true).create(true).open(path)?;
            if is_new { fs::remove_file(path) } else { Ok(()) }
        };
        try_writing().with_context(|| cannot_write(path))?;
        let draft = tempfile::tempfile().context("can't write to the temporary folder")?;
        Ok(Self { path: path.into(), draft: BufWriter::new(draft) })
    }

    pub(crate) fn finish(self) -> Result<()> {
        let copy = || {
            let mut draft = self.draft.into_inner()?;
            draft.rewind()?;
            io::copy(&mut draft, &mut File::create(&self.path)?)
        };
        copy().map(drop).with_context(|| cannot_write(&self.path))
    }

    /// Saves what `draw` draws as a PNG.
    pub(crate) fn png(mut self, size: UVec2, draw: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        let mut pixels = vec![0; size.element_product() as usize];
        let mut frame = Frame::new(&mut pixels, size.x, size.y)?;
        draw(&mut frame);
        let mut encoder = png::Encoder::new(&mut self.draft, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        // The usual level would take longer than all the rest of the command.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let mut writer = encoder.write_header()?;
        let written = writer.write_image_data(frame.into_rgba()).and_then(|()| writer.finish());
        written.with_context(|| cannot_write(&self.path))?;
        self.finish()
    }
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("{}: can't write it", path.display())
}

/// Refuses to write over a file that is being read.
pub(crate) fn protect(output: &Path, level_files: &[PathBuf], script: Option<&Path>) -> Result<()> {
    for input in level_files.iter().map(PathBuf::as_path).chain(script) {
        let is_same =
            input.is_file() && output.is_file() && same_file::is_same_file(input, output)?;
        ensure!(!is_same, "{}: won't write over a file that is being played", output.display());
    }
    Ok(())
}
