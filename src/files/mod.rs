//! Reading files as people save them, and writing them without risk of a half-written one.

mod data_path;
mod error;
mod formats;
mod names;
mod reading;
mod system;
mod table;
mod text;
mod writing;

pub use data_path::{DataPath, user_folder};
pub use error::{Fault, FileError};
pub use formats::{
    Damaged, FormatError, OutOfRange, after_header, check_same, parse_json, parse_versioned, within,
};
pub use names::{extension, fingerprint, folder_of, has_extension, short_name, source};
pub use reading::{Limit, is_gzip, read, read_all, read_text};
pub use system::{Disk, cache_folder, is_file, list, mount, open, remove};
pub use table::{
    DELIMITERS, MOST_ROWS, MOST_TOTALS, Row, Table, TableError, error_value, is_comment,
    names_a_total, rows_of,
};
pub use text::{TextError, compose, decode, decode_as, decode_western, split_word};
pub use writing::{
    check_replaceable, check_writable, save, take_turn, take_turn_in, write_atomically,
};
