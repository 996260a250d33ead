/* Rows of CSV that spreadsheets and scripts read alike, in any locale. */
#pragma once

#include <glib.h>

/* Each appends a field to the last row of CSV, with a comma after it. */
void rind_csv_add_text (GString *csv, const char *text); /* a spreadsheet will not take it for a formula */
void rind_csv_add_number (GString *csv, double value, int n_decimals); /* empty unless finite */

void rind_csv_end_row (GString *csv);
