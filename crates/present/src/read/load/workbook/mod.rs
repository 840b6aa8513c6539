//! From a workbook to grids.
