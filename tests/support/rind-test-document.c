/* Makes and edits documents without a workspace or an editor. */
#include "tests/support/rind-test-document.h"

RindDocument *
rind_test_document_new (const RindAnnotation *annotation)
{
  g_autoptr (RindHistory) history = rind_history_new (annotation);

  return rind_document_new (history);
}

void
rind_test_put_shape (RindDocument *document, const RindShape *shape, const char *action)
{
  g_autoptr (RindAnnotation) edited = rind_annotation_copy (rind_document_get_committed (document));
  guint index = 0;

  while (index < edited->shapes->len && ((RindShape *) edited->shapes->pdata[index])->id != shape->id)
    index++;
  g_ptr_array_insert (edited->shapes, index, rind_shape_ref (shape));
  if (index + 1 < edited->shapes->len)
    g_ptr_array_remove_index (edited->shapes, index + 1);
  rind_document_edit (document, edited, action);
}
