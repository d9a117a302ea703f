"""Tables, from text, workbooks and data frames: first a `Sheet` of cells, then its `Row`s."""
