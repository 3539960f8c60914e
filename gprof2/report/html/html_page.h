/* page.html with its style and scripts, as embed.sh builds it in.  */

#ifndef GPROF2_REPORT_HTML_HTML_PAGE_H
#define GPROF2_REPORT_HTML_HTML_PAGE_H

/* Terminated.  */
extern const unsigned char html_page[];

/* The tags in it after which the JSON goes, and the block of columns.h.  */
#define HTML_DATA_TAG "<script id=\"data\" type=\"application/json\">"
#define HTML_BLOCK_TAG "<script id=\"block\" type=\"text/plain\">"

#endif
