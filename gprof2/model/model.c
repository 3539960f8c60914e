/* Build the model: place the profile, charge it to functions in each
   dimension, and find the inline path of each sample and call.  */

#include "gprof2/model/model.h"

#include "gprof2/classic/graph/graph.h"
#include "gprof2/classic/view/precise_view.h"
#include "lib/sort.h"

struct building
{
  struct model *model;
  struct placement placement;
  struct view *view;
  struct selection *selection;
  struct costs *costs[MOST_DIMENSIONS];
  struct graph *graphs[MOST_DIMENSIONS];
  uint32_t *dimension_of;      /* By histogram.  */
  uint32_t *function_of;       /* By node.  */
  VECTOR (uint64_t) addresses; /* Of samples and calls, sorted.  */
  uint32_t *frame_of;          /* By index in ADDRESSES.  */
  struct id_map frames;
  id_vector path;
};

size_t
origin_length (const char *name)
{
  static const char *const suffixes[]
      = { ".isra",     ".part", ".cold",       ".constprop", ".clone",
          ".lto_priv", ".llvm", ".localalias", ".__uniq",    ".specialized" };
  for (const char *dot = name; *dot && (dot = strchr (dot + 1, '.'));)
    for (size_t i = 0; i < ARRAY_SIZE (suffixes); i++)
      if (starts_with (dot, suffixes[i])
          && strchr (".", dot[strlen (suffixes[i])]))
        return (size_t)(dot - name);
  return strlen (name);
}

/* Set FIRSTS to the first histogram of each dimension.  */
static bool
find_dimensions (struct building *building, size_t *firsts,
                 struct error *error)
{
  struct model *model = building->model;
  const struct profile *profile = model->profile;
  model->dimensions[0].dimension = (struct dimension){ "seconds", 's' };
  for (size_t i = 0; i < profile->histograms.count; i++)
    {
      const struct histogram *histogram = &profile->histograms.items[i];
      uint32_t id = 0;
      while (id < model->dimension_count
             && !dimension_equal (&model->dimensions[id].dimension,
                                  &histogram->dimension))
        id++;
      if (id == MOST_DIMENSIONS)
        return error_set (error,
                          "%s: the profiles measure more than %d dimensions; "
                          "name fewer at a time",
                          VECTOR_LAST (&profile->files).path, MOST_DIMENSIONS);
      if (id == model->dimension_count)
        {
          model->dimensions[model->dimension_count++].dimension
              = histogram->dimension;
          firsts[id] = i;
        }
      building->dimension_of[i] = id;
      for (size_t j = 0; j < histogram->bins.count; j++)
        model->dimensions[id].samples += histogram->bins.items[j].count;
    }
  model->dimension_count += model->dimension_count == 0;
  return true;
}

static void
charge_dimension (struct building *building, unsigned id, size_t first)
{
  struct model_dimension *dimension = &building->model->dimensions[id];
  struct costs_request request = { .view = building->view,
                                   .selection = building->selection,
                                   .profile = building->model->profile };
  const struct costs *costs = building->costs[id]
      = costs_new_precise (&request, &building->placement, first);
  building->graphs[id] = graph_new (costs, 1);
  dimension->total = costs->total_ticks / costs->rate;
  dimension->per_sample = dimension->samples > 0
                              ? dimension->total / (double)dimension->samples
                              : 1 / costs->rate;
}

static struct model_function
describe (struct building *building, uint32_t id)
{
  struct model *model = building->model;
  const struct view *view = building->view;
  const struct node *node = &view->nodes.items[id];
  const char *name = view_name (view, id);
  struct model_function result
      = { .name = string_pool_intern (&model->names, name),
          .origin
          = string_pool_copy (&model->names, name, origin_length (name)),
          .file = NO_ID,
          .line = node->line,
          .kind = FUNCTION_UNKNOWN };
  if (id == view->unknown)
    return result;
  const struct function *function = &model->code->functions->list.items[id];
  if (node->file != NO_ID)
    result.file = string_pool_intern (
        &model->files, string_pool_text (&view->files, node->file));
  result.address = function->address;
  result.size = function->end - function->address;
  result.kind = is_profiler_name (name)     ? FUNCTION_PROFILER
                : function->symbol->is_stub ? FUNCTION_STUB
                                            : FUNCTION_OWN;
  result.is_static = node->is_static;
  result.is_thumb = function->symbol->is_thumb;
  return result;
}

/* Calls, and so cycles, are the same in every dimension's graph.  */
static void
add_functions (struct building *building)
{
  struct model *model = building->model;
  building->function_of = ids_new (building->view->nodes.count);
  for (uint32_t node = 0; node < building->view->nodes.count; node++)
    for (unsigned id = 0; id < model->dimension_count; id++)
      {
        const struct vertex *vertex
            = graph_vertex_of (building->graphs[id], node);
        if (!vertex)
          continue;
        if (building->function_of[node] == NO_ID)
          {
            building->function_of[node] = (uint32_t)model->functions.count;
            VECTOR_APPEND (&model->functions, describe (building, node));
          }
        struct model_function *function = &VECTOR_LAST (&model->functions);
        function->cycle = vertex->cycle;
        function->calls = vertex->calls;
        function->self_calls = vertex->self_calls;
        function->self.of[id] = vertex->ticks / building->costs[id]->rate;
        function->total.of[id] = (vertex->ticks + vertex->child_ticks)
                                 / building->costs[id]->rate;
      }
}

static void
add_cycles (struct building *building)
{
  struct model *model = building->model;
  for (size_t i = 0; i < building->graphs[0]->vertices.count
                             - building->graphs[0]->node_vertices;
       i++)
    {
      struct model_cycle cycle = { 0 };
      for (unsigned id = 0; id < model->dimension_count; id++)
        {
          const struct graph *graph = building->graphs[id];
          const struct vertex *vertex
              = &graph->vertices.items[graph->node_vertices + i];
          cycle.calls = vertex->calls;
          cycle.inner_calls = vertex->self_calls;
          cycle.self.of[id] = vertex->ticks / graph->costs->rate;
          cycle.total.of[id]
              = (vertex->ticks + vertex->child_ticks) / graph->costs->rate;
        }
      VECTOR_APPEND (&model->cycles, cycle);
    }
}

static uint32_t
function_at (const struct building *building, uint64_t address)
{
  uint32_t node = view_node_at (building->view, address);
  return building->function_of[node == NO_ID ? building->view->unknown : node];
}

static uint32_t
intern_frame (struct building *building, struct model_frame frame,
              const struct hashed_text *file, uint32_t line)
{
  struct model *model = building->model;
  frame.file = file && line ? string_pool_intern_hashed (&model->files, *file)
                            : NO_ID;
  frame.line = frame.file == NO_ID ? 0 : line;
  uint64_t context = frame.caller == NO_ID
                         ? id_pair (NO_ID, frame.function)
                         : id_pair (frame.caller, frame.name);
  uint32_t id
      = id_map_intern (&building->frames, context,
                       id_pair (frame.file, frame.line), model->frames.count);
  if (id == model->frames.count)
    VECTOR_APPEND (&model->frames, frame);
  return id;
}

/* Each inlined scope gives its caller's line, and the line table gives the
   innermost.  */
static uint32_t
frame_at (struct building *building, uint64_t address,
          struct scope_ref innermost)
{
  struct model *model = building->model;
  const struct debug_unit *unit = innermost.unit;
  struct code_span span = code_span_at (model->code, address, GRAIN_LINE);
  struct model_frame frame
      = { .function = function_at (building, address), .caller = NO_ID };
  frame.name = model->functions.items[frame.function].name;
  building->path.count = 0;
  for (uint32_t id = innermost.scope;
       unit && span.function != NO_ID && unit->scopes[id].caller != NO_ID;
       id = unit->scopes[id].caller)
    VECTOR_APPEND (&building->path, id);
  while (unit && building->path.count > 0)
    {
      const struct scope *scope
          = &unit->scopes[building->path.items[--building->path.count]];
      frame.caller = intern_frame (building, frame,
                                   scope->call_file == NO_ID
                                       ? NULL
                                       : &unit->files[scope->call_file].path,
                                   scope->call_line);
      frame.name = scope->name == NO_ID
                       ? string_pool_intern (&model->names, UNKNOWN_NAME)
                       : string_pool_intern_hashed (
                           &model->names, unit->names[scope->name].name);
    }
  return intern_frame (building, frame, span.file, span.line);
}

static void
add_frames (struct building *building, struct notes *notes)
{
  const struct placement *placement = &building->placement;
  for (size_t i = 0; i < placement->samples.count; i++)
    VECTOR_APPEND (&building->addresses, placement->samples.items[i].address);
  for (size_t i = 0; i < placement->calls.count; i++)
    VECTOR_APPEND (&building->addresses, placement->calls.items[i].from);
  SORT_KEYED (&building->addresses);
  const uint64_t *addresses = building->addresses.items;
  struct model *model = building->model;
  model->scopes = line_map_read_scopes (model->code->lines, addresses,
                                        building->addresses.count, notes);
  struct scope_ref *scopes = line_map_find_scopes (
      model->code->lines, model->scopes, addresses, building->addresses.count);
  building->frame_of = XNEWVEC (uint32_t, building->addresses.count);
  for (size_t i = 0; i < building->addresses.count; i++)
    building->frame_of[i] = frame_at (building, addresses[i], scopes[i]);
  free (scopes);
}

static uint32_t
known_frame (const struct building *building, uint64_t address)
{
  return building->frame_of[COUNT_UPTO (building->addresses.items,
                                        building->addresses.count, address)
                            - 1];
}

static void
add_spots (struct building *building)
{
  struct model *model = building->model;
  for (size_t i = 0; i < building->placement.samples.count; i++)
    {
      struct placed_sample sample = building->placement.samples.items[i];
      if (i == 0 || VECTOR_LAST (&model->spots).address != sample.address)
        VECTOR_APPEND (&model->spots,
                       (struct model_spot){
                           .address = sample.address,
                           .frame = known_frame (building, sample.address) });
      struct model_spot *spot = &VECTOR_LAST (&model->spots);
      uint32_t id = building->dimension_of[sample.histogram];
      double cost = sample.count
                    / histogram_rate (
                        &model->profile->histograms.items[sample.histogram]);
      spot->self.of[id] += cost;
      model->frames.items[spot->frame].self.of[id] += cost;
    }
}

/* A call carries its share of the callee, or of the callee's cycle.  */
static struct amount
carried (const struct model *model, uint32_t from, uint32_t to, uint64_t count)
{
  const struct model_function *caller = &model->functions.items[from],
                              *callee = &model->functions.items[to];
  const struct model_cycle *cycle
      = callee->cycle ? &model->cycles.items[callee->cycle - 1] : NULL;
  struct amount total = cycle ? cycle->total : callee->total;
  bool is_inner = from == to || (cycle && caller->cycle == callee->cycle);
  double share
      = is_inner || count == 0
            ? 0
            : (double)count / (double)(cycle ? cycle->calls : callee->calls);
  for (int i = 0; i < MOST_DIMENSIONS; i++)
    total.of[i] *= share;
  return total;
}

static void
add_calls (struct building *building)
{
  struct model *model = building->model;
  struct id_map known = { 0 };
  for (size_t i = 0; i < building->placement.calls.count; i++)
    {
      struct arc arc = building->placement.calls.items[i];
      uint32_t callee = function_at (building, arc.to),
               id
               = id_map_intern (&known, arc.from, callee, model->calls.count);
      if (id == model->calls.count)
        VECTOR_APPEND (
            &model->calls,
            (struct model_call){ .address = arc.from,
                                 .frame = known_frame (building, arc.from),
                                 .callee = callee });
      struct model_call *call = &model->calls.items[id];
      call->count += arc.count;
      call->total = carried (model, model->frames.items[call->frame].function,
                             callee, call->count);
    }
  id_map_free (&known);
}

static void
building_free (struct building *building)
{
  for (int i = 0; i < MOST_DIMENSIONS; i++)
    {
      graph_free (building->graphs[i]);
      costs_free (building->costs[i]);
    }
  selection_free (building->selection);
  view_free (building->view);
  placement_free (&building->placement);
  free (building->dimension_of);
  free (building->function_of);
  free (building->addresses.items);
  free (building->frame_of);
  free (building->path.items);
  id_map_free (&building->frames);
}

struct model *
model_new (const struct code *code, const struct profile *profile,
           struct notes *notes, struct error *error)
{
  struct model *model = XNEW (struct model);
  struct building building
      = { .model = model,
          .dimension_of = XNEWVEC (uint32_t, profile->histograms.count) };
  size_t firsts[MOST_DIMENSIONS] = { 0 };
  *model = (struct model){ .code = code, .profile = profile };
  if (find_dimensions (&building, firsts, error))
    {
      placement_build (&building.placement, code, profile, GRAIN_INSTRUCTION,
                       false);
      placement_note_blur (&building.placement, profile, notes);
      building.view
          = precise_view_new (&(struct precise_view_request){ .code = code });
      building.selection = selection_new (building.view, NULL, 0);
      for (unsigned id = 0; id < model->dimension_count; id++)
        charge_dimension (&building, id, firsts[id]);
      add_functions (&building);
      add_cycles (&building);
      add_frames (&building, notes);
      add_spots (&building);
      add_calls (&building);
      model_summarize (model);
    }
  else
    {
      model_free (model);
      model = NULL;
    }
  building_free (&building);
  return model;
}

void
model_free (struct model *model)
{
  if (!model)
    return;
  debug_info_free (model->scopes);
  string_pool_free (&model->names);
  string_pool_free (&model->files);
  free (model->functions.items);
  free (model->cycles.items);
  free (model->frames.items);
  free (model->spots.items);
  free (model->calls.items);
  free (model->arcs.items);
  free (model->lines.items);
  free (model);
}
