/* The view of a model: its functions, and with -l their lines.  */

#ifndef GPROF2_CLASSIC_VIEW_MODEL_VIEW_H
#define GPROF2_CLASSIC_VIEW_MODEL_VIEW_H

#include "gprof2/classic/view/view.h"
#include "gprof2/model/model.h"

/* Node N is MODEL's function N, and any lines follow those.  Set *NODE_OF to
   each frame's node, which the caller frees.  The view borrows MODEL, which
   has no inlined frames, and cannot be searched by address.  */
struct view *model_view_new (const struct model *model, bool by_line,
                             uint32_t **node_of);

#endif
