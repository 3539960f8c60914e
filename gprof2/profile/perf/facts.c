/* Read the features and the records that describe a recording.  */

#include "gprof2/profile/perf/facts.h"

/* A build id's field is padded, and the first byte after it is its size.  */
#define BUILD_ID_FIELD_BYTES 24

struct build_id
build_id_read (struct cursor in, unsigned size)
{
  struct build_id id = { 0 };
  uint8_t all = 0;
  for (unsigned i = 0; i < min_u64 (size, BUILD_ID_BYTES); i++)
    {
      id.bytes[i] = cursor_u8 (&in);
      all |= id.bytes[i];
    }
  id.size = all && size <= BUILD_ID_BYTES ? (uint8_t)size : 0;
  return id;
}

static bool
is_kernel_module (const char *path)
{
  return strstr (lbasename (path), ".ko") || path[0] == '[';
}

/* With a vmlinux at hand, perf files the kernel under that path.  */
static void
add_build_id (struct facts *facts, uint16_t misc, struct cursor in)
{
  cursor_skip (&in, 4); /* The machine.  */
  struct cursor field = cursor_take (&in, BUILD_ID_FIELD_BYTES), rest = field;
  cursor_skip (&rest, BUILD_ID_BYTES);
  struct build_id id = build_id_read (
      field, misc & MISC_BUILD_ID_SIZE ? cursor_u8 (&rest) : BUILD_ID_BYTES);
  const char *path = cursor_string (&in);
  unsigned mode = misc & MISC_MODE_MASK;
  if (in.failed || id.size == 0 || mode == MODE_GUEST_KERNEL
      || mode == MODE_GUEST_USER)
    return;
  if (mode == MODE_KERNEL && !is_kernel_module (path))
    path = KERNEL_PATH;
  uint32_t index = string_pool_copy (&facts->paths, path, strlen (path));
  if (index == facts->build_ids.count)
    VECTOR_APPEND (&facts->build_ids, id);
}

static void
add_build_ids (struct facts *facts, struct cursor in)
{
  while (!cursor_at_end (&in))
    {
      cursor_skip (&in, 4);
      uint16_t misc = cursor_u16 (&in);
      size_t size = cursor_u16 (&in);
      add_build_id (facts, misc,
                    cursor_take (&in, size - PERF_RECORD_HEADER_BYTES));
    }
}

static struct cursor
take_counted (struct cursor *in)
{
  uint32_t size = cursor_u32 (in);
  return cursor_take (in, size);
}

static const char *
read_text (struct facts *facts, struct cursor in)
{
  struct bytes text = padded_text (take_counted (&in));
  return text.size > 0
             ? arena_text (&facts->texts, (const char *)text.data, text.size)
             : NULL;
}

static void
name_events (struct attrs *attrs, struct cursor in)
{
  uint32_t count = cursor_u32 (&in), attr_bytes = cursor_u32 (&in);
  for (uint32_t i = 0; i < count && !in.failed; i++)
    {
      cursor_skip (&in, attr_bytes);
      uint64_t id_count = cursor_u32 (&in);
      struct cursor name = take_counted (&in),
                    ids = cursor_take (&in, 8 * id_count);
      attrs_set_name (
          attrs, id_count > 0 ? attrs_find (attrs, cursor_uint (&ids, 8)) : i,
          name);
    }
}

void
facts_add_feature (struct facts *facts, uint64_t feature, struct cursor in)
{
  switch (feature)
    {
    case FEATURE_BUILD_ID:
      add_build_ids (facts, in);
      break;
    case FEATURE_OS_RELEASE:
      facts->kernel_release = read_text (facts, in);
      break;
    case FEATURE_ARCH:
      facts->machine = read_text (facts, in);
      break;
    case FEATURE_EVENT_DESC:
      name_events (&facts->attrs, in);
      break;
    case FEATURE_DIR_FORMAT:
      facts->is_folder = true;
      break;
    default:
      break;
    }
}

static const char *
add_attr (struct attrs *attrs, struct cursor in)
{
  struct cursor head = in;
  cursor_skip (&head, 4);
  struct cursor attr
      = cursor_take (&in, max_u64 (cursor_u32 (&head), PERF_FIRST_ATTR_BYTES));
  if (in.failed)
    return "is damaged: the description of an event is cut short";
  if (attrs->list.count == MOST_ATTRS)
    return TOO_MANY_ATTRS;
  attrs_add (attrs, attr, in);
  return NULL;
}

const char *
facts_add_record (struct facts *facts, const struct perf_record *record)
{
  struct cursor in = record->body;
  if (record->kind == RECORD_ATTR)
    return add_attr (&facts->attrs, in);
  if (record->kind == RECORD_BUILD_ID)
    add_build_id (facts, record->misc, in);
  else if (record->kind == RECORD_FEATURE)
    {
      uint64_t feature = cursor_uint (&in, 8);
      facts_add_feature (facts, feature, in);
    }
  else if (record->kind == RECORD_EVENT_UPDATE
           && cursor_uint (&in, 8) == EVENT_UPDATE_NAME)
    {
      uint32_t index = attrs_find (&facts->attrs, cursor_uint (&in, 8));
      attrs_set_name (&facts->attrs, index, in);
    }
  return NULL;
}

struct build_id
facts_build_id (const struct facts *facts, const char *path)
{
  uint32_t index = string_pool_find (&facts->paths, path);
  return index == NO_ID ? (struct build_id){ 0 }
                        : facts->build_ids.items[index];
}

void
facts_free (struct facts *facts)
{
  attrs_free (&facts->attrs);
  string_pool_free (&facts->paths);
  free (facts->build_ids.items);
  arena_free (&facts->texts);
}
