//! The formats that Jamscope writes, and the benchmark formats that it reads.

pub(crate) mod field_csv;
pub(crate) mod format;
pub(crate) mod loss;
pub(crate) mod measure_csv;
pub(crate) mod moving_ai;
pub(crate) mod path_queries;
pub(crate) mod report_file;
pub(crate) mod ron_file;
pub(crate) mod rows;
pub(crate) mod table_csv;
pub(crate) mod text;
pub(crate) mod trace_csv;
pub(crate) mod world_file;
