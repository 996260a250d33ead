/* Counts proposals at a threshold, for one photo or for all that are cached. */
#include "app/document/rind-survey.h"

#include "app/proposer/rind-proposal-cache.h"

typedef struct
{
  guint n_proposals;
  double expected_error;
} Tally;

typedef struct
{
  const char *model_id; /* interned */
  double min_score;
  GPtrArray *photo_paths;
  Tally *tallies;
} Survey;

static Tally
count (const RindProposals *proposals, double min_score)
{
  Tally tally = { 0 };

  for (guint i = 0; i < rind_proposals_get_length (proposals); i++)
    if (rind_proposals_get (proposals, i)->score >= min_score)
      {
        tally.n_proposals++;
        tally.expected_error += 1 - rind_proposals_get (proposals, i)->score;
      }
  return tally;
}

void
rind_survey_photo (RindFolder *folder, const char *photo_path, const RindProposals *proposals, double min_score)
{
  Tally tally = count (proposals, min_score);

  rind_folder_set_proposals (folder, photo_path, tally.n_proposals, tally.expected_error);
}

static void
free_survey (gpointer data)
{
  Survey *survey = data;

  g_ptr_array_unref (survey->photo_paths);
  g_free (survey->tallies);
  g_free (survey);
}

static void
survey_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Survey *survey = data;

  for (guint i = 0; i < survey->photo_paths->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autofree char *key = rind_proposal_cache_dup_key (survey->photo_paths->pdata[i], survey->model_id);
      g_autoptr (RindProposals) proposals = rind_proposal_cache_read (key);

      survey->tallies[i] = count (proposals, survey->min_score);
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_surveyed (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RindFolder) folder = user_data;
  const Survey *survey = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  for (guint i = 0; i < survey->photo_paths->len; i++)
    if (survey->tallies[i].n_proposals > 0)
      rind_folder_set_proposals (folder, survey->photo_paths->pdata[i], survey->tallies[i].n_proposals,
                                 survey->tallies[i].expected_error);
}

void
rind_survey_cache (RindFolder *folder, const char *model_id, double min_score, GCancellable *cancellable)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_surveyed, g_object_ref (folder));
  GPtrArray *photo_paths = g_ptr_array_new_with_free_func (g_free);
  Survey *survey = g_new (Survey, 1);

  for (guint i = 0, n_photos = g_list_model_get_n_items (G_LIST_MODEL (folder)); i < n_photos; i++)
    {
      g_autoptr (RindFolderItem) item = g_list_model_get_item (G_LIST_MODEL (folder), i);
      RindPhotoState state = rind_folder_item_get_summary (item)->state;

      if (state == RIND_PHOTO_PROPOSALS)
        rind_folder_set_proposals (folder, rind_folder_item_get_name (item), 0, 0);
      if (state != RIND_PHOTO_DONE && model_id != NULL)
        g_ptr_array_add (photo_paths, g_strdup (rind_folder_item_get_path (item)));
    }
  *survey = (Survey){ g_intern_string (model_id), min_score, photo_paths, g_new0 (Tally, photo_paths->len) };
  g_task_set_task_data (task, survey, free_survey);
  g_task_run_in_thread (task, survey_in_thread);
}
