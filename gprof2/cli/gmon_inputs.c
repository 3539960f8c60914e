/* Read a program and its profiles, and check them against each other.  */

#include "gprof2/cli/gmon_inputs.h"

#include "gprof2/placement/bias.h"
#include "gprof2/placement/caveats.h"
#include "gprof2/placement/placement.h"
#include "gprof2/placement/provenance.h"

/* Each of hundreds of files may have a shift of its own.  */
#define MOST_SHIFT_NOTES 10

/* A BSD profile has no magic number, but the other file gives it away.  */
static void
blame_swapped_arguments (const struct side_files *files, struct error *error)
{
  const char *second = files->gmon_files.items[0].path;
  struct error ignored = { 0 };
  struct image *image = image_open (second, NULL, &ignored);
  if (image && error->code != ERROR_IS_PROFILE)
    error_set (error, "%s, but %s is a program: are the arguments swapped?",
               error->message, second);
  image_close (image);
  error_free (&ignored);
}

static struct profile_layout
layout_of (const struct image *image, const struct options *options,
           const struct side_files *files)
{
  return (struct profile_layout){
    .address_bytes = image->address_bytes,
    .big_endian = image->big_endian,
    .has_32_bit_long = image->container == CONTAINER_COFF,
    .upper_half = image->code.count > 0
                      ? image->code.items[0].address & ~(uint64_t)UINT32_MAX
                      : 0,
    .keeps_swapped_bins = options->report == REPORT_CLASSIC
                          && !options->precise
                          && !(options->asked & CLASSIC_SUM) && image->text
                          && !side_files_have_recording (files)
  };
}

bool
gmon_inputs_open (struct gmon_inputs *inputs, const struct side_files *files,
                  struct command *command)
{
  progress_enter (command->progress, "opening the program");
  inputs->files = files;
  inputs->wants_caveats = !command->options->no_notes
                          || command->options->report != REPORT_CLASSIC;
  inputs->program = modules_open_bare_program (
      &command->modules, files->program, &command->error);
  if (!inputs->program)
    {
      blame_swapped_arguments (files, &command->error);
      return false;
    }
  inputs->layout = layout_of (inputs->program->image, command->options, files);
  progress_enter (command->progress, "reading profiles");
  if (command->options->per_run && !side_files_have_recording (files))
    inputs->runs = XCNEWVEC (struct profile, files->gmon_files.count);
  for (size_t i = 0; i < files->gmon_files.count; i++)
    if (!profile_read_both (&inputs->profile,
                            inputs->runs ? &inputs->runs[i] : NULL,
                            &files->gmon_files.items[i], inputs->layout,
                            command->options->format, &command->error))
      return false;
  return true;
}

/* Take BIAS off the runs from FIRST up to END, if they are kept.  */
static void
shift_runs (struct gmon_inputs *inputs, size_t first, size_t end,
            uint64_t bias)
{
  for (size_t i = first; inputs->runs && i < end; i++)
    profile_shift (&inputs->runs[i], bias,
                   inputs->program->image->address_bytes);
}

/* Take off PROFILE the bias that fits it, and return that; or zero.  */
static uint64_t
remove_found_bias (struct gmon_inputs *inputs, struct profile *profile,
                   struct notes *notes)
{
  const struct image *image = inputs->program->image;
  uint64_t bias;
  /* The addresses of -S may be those of the run, and not of the image.  */
  if ((inputs->files->program.symbols
       && !provenance_matches_nothing (&inputs->program->code, profile))
      || !bias_find (&inputs->program->code, profile, &bias))
    return 0;
  /* A shift down is one that makes the addresses wrap.  */
  uint64_t mask = largest_in (image->address_bytes);
  bool is_down = ((image->code.items[0].address + bias) & mask)
                 < image->code.items[0].address;
  if (inputs->shift_count++ < MOST_SHIFT_NOTES)
    notes_add (notes,
               "%s: its addresses are shifted against %s; applied "
               "--load-bias=%s0x%" PRIx64,
               profile->files.items[0].path, image->path, is_down ? "-" : "",
               is_down ? -bias & mask : bias);
  profile_shift (profile, bias, image->address_bytes);
  return bias;
}

static bool
can_be_read_again (const input_vector *files)
{
  for (size_t i = 0; i < files->count; i++)
    if (files->items[i].descriptor >= 0)
      return false;
  return true;
}

/* Each run may have been loaded elsewhere.  The sum no longer tells the
   files apart, so they are read again.  */
static bool
remove_each_bias (struct gmon_inputs *inputs, struct command *command)
{
  struct profile sum = { 0 }, part = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < inputs->profile.files.count; i++)
    {
      ok = profile_read (&part, &inputs->files->gmon_files.items[i],
                         inputs->layout, command->options->format,
                         &command->error);
      if (ok)
        shift_runs (inputs, i, i + 1,
                    remove_found_bias (inputs, &part, &command->notes));
      profile_add (&sum, &part);
      profile_free (&part);
    }
  if (ok && inputs->shift_count > 0)
    {
      profile_free (&inputs->profile);
      inputs->profile = sum;
    }
  else
    profile_free (&sum);
  return ok;
}

static bool
remove_bias (struct gmon_inputs *inputs, struct command *command)
{
  struct profile *profile = &inputs->profile;
  if (inputs->files->load_bias)
    {
      profile_shift (profile, *inputs->files->load_bias,
                     inputs->program->image->address_bytes);
      shift_runs (inputs, 0, profile->files.count, *inputs->files->load_bias);
      inputs->shift_count = *inputs->files->load_bias != 0;
      return true;
    }

  if (profile->files.count > 1 && profile->histograms.count != 1
      && can_be_read_again (&inputs->files->gmon_files))
    return remove_each_bias (inputs, command);
  shift_runs (inputs, 0, profile->files.count,
              remove_found_bias (inputs, profile, &command->notes));
  return true;
}

struct checks
gmon_inputs_checks (const struct gmon_inputs *inputs, struct command *command)
{
  return (struct checks){ inputs->program, &inputs->profile, &command->notes,
                          &command->error };
}

static void
find_hazards (void *context)
{
  struct gmon_inputs *inputs = context;
  if (inputs->wants_caveats && !inputs->is_mismatched)
    inputs->hazards = hazards_find (&inputs->program->code, &inputs->profile);
}

struct errand
gmon_inputs_hazard_search (struct gmon_inputs *inputs)
{
  return (struct errand){ find_hazards, inputs };
}

void
gmon_inputs_note_caveats (struct gmon_inputs *inputs, struct command *command)
{
  if (!inputs->wants_caveats)
    return;
  caveats_find (
      gmon_inputs_checks (inputs, command),
      (struct caveat_request){ !side_files_have_recording (inputs->files),
                               inputs->is_mismatched, inputs->files->is_run,
                               inputs->hazards },
      &inputs->warnings);
  command_note_warnings (command, &inputs->warnings);
}

static void
warm_lines (void *context)
{
  const struct gmon_inputs *inputs = context;
  placement_warm_lines (&inputs->program->code, &inputs->profile);
}

void
gmon_inputs_prepare_placement (struct gmon_inputs *inputs,
                               struct command *command)
{
  parallel_both (inputs->program->debug ? modules_idle_jobs (&command->modules)
                                        : 1,
                 (struct errand){ warm_lines, inputs },
                 gmon_inputs_hazard_search (inputs));
  gmon_inputs_note_caveats (inputs, command);
}

bool
gmon_inputs_match (struct gmon_inputs *inputs, const enum debug_detail *detail,
                   struct command *command)
{
  struct checks checks = gmon_inputs_checks (inputs, command);
  profile_seal (&inputs->profile);
  if (!module_read_listed (inputs->program, &command->error))
    return false;
  progress_enter (command->progress, "reading symbols and debug data");
  size_t note_count = command->notes.lines.count;
  if (!module_open_code (inputs->program, &command->modules, detail,
                         command->options->symbol_rules.no_statics,
                         &command->error)
      || !check_symbols (checks))
    {
      /* Without symbols, the state of the debug data is beside the point.  */
      notes_truncate (&command->notes, note_count);
      return false;
    }
  progress_enter (command->progress, "matching the profile");
  return remove_bias (inputs, command)
         && check_fit (checks, &inputs->is_mismatched);
}

void
gmon_inputs_close (struct gmon_inputs *inputs)
{
  notes_free (&inputs->warnings);
  profile_free (&inputs->profile);
  for (size_t i = 0; inputs->runs && i < inputs->files->gmon_files.count; i++)
    profile_free (&inputs->runs[i]);
  free (inputs->runs);
}
