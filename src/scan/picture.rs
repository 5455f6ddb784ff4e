//! A picture's pixels: decoding them within limits, and cutting pieces out.

use std::fmt::Display;
use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::Error;
use crate::files::Limit;

const MOST_MEGABYTES: usize = Limit::Picture as usize;
const MOST_MEGAPIXELS: usize = 25;
const LONGEST_SIDE: usize = 10_000;
const SHORTEST_SIDE: usize = 100;

const PNG_MARK: &[u8] = b"\x89PNG";
const JPEG_MARK: &[u8] = b"\xFF\xD8\xFF";

/// A crop has this many pixels each way.
pub const CROP: usize = 32;

pub type Colour = [u8; 3];

/// The largest difference in red, green or blue.
#[inline]
pub fn distance(a: Colour, b: Colour) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// The median of each of red, green and blue.
pub fn median(colours: impl IntoIterator<Item = Colour>) -> Colour {
    let (mut counts, mut total) = ([[0u32; 256]; 3], 0u32);
    for colour in colours {
        (0..3).for_each(|channel| counts[channel][usize::from(colour[channel])] += 1);
        total += 1;
    }
    counts.map(|counts| {
        let mut seen = 0;
        let is_halfway = |count: &u32| {
            seen += count;
            2 * seen >= total
        };
        counts.iter().position(is_halfway).unwrap_or(0) as u8
    })
}

/// A part of a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn around(x: f32, y: f32, width: f32, height: f32) -> Self {
        let (left, top) = (x - width / 2.0, y - height / 2.0);
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn x(&self) -> f32 {
        (self.left + self.right) / 2.0
    }

    pub fn y(&self) -> f32 {
        (self.top + self.bottom) / 2.0
    }

    /// The same middle, with sides that are longer by a factor.
    pub fn grown(&self, factor: f32) -> Self {
        Self::around(self.x(), self.y(), self.width() * factor, self.height() * factor)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn has_middle_of(&self, other: &Self) -> bool {
        (self.left..self.right).contains(&other.x()) && (self.top..self.bottom).contains(&other.y())
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.union(other) == *self
    }
}

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Colour>,
}

/// Whether a file starts as a PNG or a JPEG does.
pub fn is_picture(start: &[u8]) -> bool {
    start.starts_with(PNG_MARK) || start.starts_with(JPEG_MARK)
}

fn damaged(cause: impl Display) -> Error {
    refusal!(BadPosition, "the picture is damaged: {}", cause.to_string().trim().trim_matches('"'))
}

fn check_size(width: usize, height: usize) -> Result<(), Error> {
    let problem = if width.max(height) > LONGEST_SIDE {
        format!("over the limit of {LONGEST_SIDE} on a side")
    } else if width * height > MOST_MEGAPIXELS * 1_000_000 {
        format!("over the limit of {MOST_MEGAPIXELS} million")
    } else if width.min(height) < SHORTEST_SIDE {
        "too few to show a board".into()
    } else {
        return Ok(());
    };
    Err(refusal!(BadPosition, "the picture has {width} by {height} pixels, which is {problem}"))
}

impl Picture {
    pub fn decode(file: &[u8]) -> Result<Self, Error> {
        if file.len() > MOST_MEGABYTES << 20 {
            Err(refusal!(
                BadPosition,
                "the picture is larger than the limit of {MOST_MEGABYTES} MB"
            ))
        } else if file.starts_with(PNG_MARK) {
            Self::of_png(file)
        } else if file.starts_with(JPEG_MARK) {
            Self::of_jpeg(file)
        } else {
            Err(refusal!(BadPosition, "the file is neither a PNG nor a JPEG"))
        }
    }

    fn of_png(file: &[u8]) -> Result<Self, Error> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        check_size(header.width as usize, header.height as usize)?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        bytes.truncate(frame.buffer_size());
        check_size(frame.width as usize, frame.height as usize)?;
        Ok(Self::of_bytes(frame.width as usize, frame.height as usize, bytes))
    }

    fn of_jpeg(file: &[u8]) -> Result<Self, Error> {
        // A file that is cut short would otherwise be filled up with grey.
        let options = DecoderOptions::default().set_strict_mode(true);
        let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
        let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        check_size(width, height)?;
        Ok(Self::of_bytes(width, height, decoder.decode().map_err(damaged)?))
    }

    /// From grey or from red, green and blue. Any opacity is dropped.
    fn of_bytes(width: usize, height: usize, bytes: Vec<u8>) -> Self {
        let pixels = match bytes.len() / (width * height) {
            3 => bytemuck::try_cast_vec(bytes).unwrap_or_else(|(_, all)| all.as_chunks().0.into()),
            4 => bytes.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
            channels => bytes.iter().step_by(channels).map(|&grey| [grey; 3]).collect(),
        };
        Self { width, height, pixels }
    }

    pub fn bounds(&self) -> Rect {
        Rect { left: 0.0, top: 0.0, right: self.width as f32, bottom: self.height as f32 }
    }

    pub fn row(&self, y: usize) -> &[Colour] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Each pixel is the mean of a square of `factor` by `factor`.
    pub fn shrunk(&self, factor: usize) -> Self {
        let (width, height) = (self.width / factor, self.height / factor);
        let share = (1 << 16) / (factor * factor) as u32;
        let mut pixels = Vec::with_capacity(width * height);
        let mut sums = vec![[0u16; 3]; self.width];
        for y in 0..height {
            sums.fill([0; 3]);
            for row in y * factor..(y + 1) * factor {
                let pairs = sums.as_flattened_mut().iter_mut().zip(self.row(row).as_flattened());
                pairs.for_each(|(sum, &level)| *sum += u16::from(level));
            }
            pixels.extend(sums.chunks_exact(factor).map(|square| {
                let mut total = [0u32; 3];
                for sum in square {
                    (0..3).for_each(|channel| total[channel] += u32::from(sum[channel]));
                }
                total.map(|total| ((total * share) >> 16) as u8)
            }));
        }
        Self { width, height, pixels }
    }

    /// A part scaled to `CROP` pixels each way, by the filter that training uses.
    pub fn crop(&self, part: &Rect) -> Vec<Colour> {
        let columns = taps(part.left, part.width(), self.width);
        let first = columns[0].0;
        let end = columns[CROP - 1].0 + columns[CROP - 1].1.len();
        let mut line = vec![[0f32; 3]; end - first];
        let mut crop = Vec::with_capacity(CROP * CROP);
        for (top, weights) in taps(part.top, part.height(), self.height) {
            line.fill([0.0; 3]);
            for (y, weight) in (top..).zip(weights) {
                let row = self.row(y)[first..end].as_flattened();
                let pairs = line.as_flattened_mut().iter_mut().zip(row);
                pairs.for_each(|(sum, &level)| *sum += weight * f32::from(level));
            }
            crop.extend(columns.iter().map(|(left, weights)| {
                let mut sum = [0.5f32; 3];
                for (weight, pixel) in weights.iter().zip(&line[left - first..]) {
                    (0..3).for_each(|channel| sum[channel] += weight * pixel[channel]);
                }
                sum.map(|level| level as u8)
            }));
        }
        crop
    }
}

/// For each pixel along a crop, the first pixel of the picture that it blends, and the weights from
/// there on. Past the picture's edge, the last pixel repeats.
fn taps(start: f32, length: f32, size: usize) -> Vec<(usize, Vec<f32>)> {
    let step = length / CROP as f32;
    let reach = step.max(1.0);
    let blend = |index: usize| {
        let middle = (start + (index as f32 + 0.5) * step).clamp(0.5, size as f32 - 0.5);
        let window = (middle - reach + 0.5) as usize..((middle + reach + 0.5) as usize).min(size);
        let weight = |at: usize| (1.0 - (at as f32 + 0.5 - middle).abs() / reach).max(0.0);
        let total: f32 = window.clone().map(weight).sum();
        (window.start, window.map(|at| weight(at) / total).collect())
    };
    (0..CROP).map(blend).collect()
}
