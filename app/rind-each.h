/* A loop over a GArray, in which ITEM points to each of its values. */
#pragma once

#define RIND_EACH_OF(Type, item, array)                                                                                \
  for (const Type *item = (Type *) (array)->data; item != NULL && item < (Type *) (array)->data + (array)->len; item++)
