/* page.html with its style and scripts, as embed.sh builds it in.  */

#ifndef GPROF2_REPORT_HTML_HTML_PAGE_H
#define GPROF2_REPORT_HTML_HTML_PAGE_H

/* Terminated.  */
extern const unsigned char html_page[];

/* The tag in it after which the data goes.  */
#define HTML_DATA_TAG "<script id=\"data\" type=\"application/json\">"

#endif
