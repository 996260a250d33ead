/* An entry is a LabelMe file with a record and no shapes. */
#include "app/proposer/rind-proposal-cache.h"

#include "app/rind-quota.h"
#include "io/labelme/rind-labelme.h"
#include "rind-config.h"

static RindQuota quota = { .max_bytes = RIND_PROPOSAL_CACHE_MAX_BYTES };

char *
rind_proposal_cache_dup_key (const char *photo_path, const char *model_id)
{
  RindFileStamp stamp = rind_file_stamp (photo_path);
  g_autofree char *identity = g_strdup_printf ("%s %s %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", RIND_VERSION,
                                               model_id, stamp.size, stamp.modified_ns, photo_path);

  return g_compute_checksum_for_string (G_CHECKSUM_MD5, identity, -1);
}

static char *
dup_path (const char *key)
{
  return g_strdup_printf ("%s/rind/proposals/%s.json", g_get_user_cache_dir (), key);
}

RindProposals *
rind_proposal_cache_read (const char *key)
{
  g_autofree char *path = dup_path (key);
  RindLabelmeOptions options = { .photo_path = key, .needs_no_photo = TRUE };
  g_autoptr (RindAnnotation) entry = rind_labelme_read (path, &options, NULL, NULL);

  return entry != NULL && entry->proposals != NULL ? rind_proposals_ref (entry->proposals) : NULL;
}

void
rind_proposal_cache_write (const char *key, const RindProposals *proposals, int photo_width, int photo_height)
{
  g_autofree char *path = dup_path (key);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (RindAnnotation) entry = rind_annotation_new (key, photo_width, photo_height);
  RindFileStamp written;

  entry->proposals = rind_proposals_ref (proposals);
  if (rind_labelme_write (entry, path, NULL, &written, NULL))
    rind_quota_spend (&quota, folder, written.size);
}
