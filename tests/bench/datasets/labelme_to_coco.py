"""LabelMe's own way to COCO, on its library: labelme_to_coco.py FOLDER OUTPUT with-photos|labels-only.

As the example script that comes with LabelMe does, it paints each fruit on a picture of the photo's size to measure
it, and decodes and saves each photo. It draws no previews, and for labels only it decodes no photo.
"""

import io
import json
import sys
from pathlib import Path

import numpy as np
from labelme import LabelFile, utils
from PIL import Image
from pycocotools import mask as coco_mask

folder, output = Path(sys.argv[1]), Path(sys.argv[2])
output.mkdir()
images, annotations, categories = [], [], {}
for image_id, path in enumerate(sorted(folder.glob("*.json")), 1):
    labels = LabelFile(str(path))
    photo = Image.open(io.BytesIO(getattr(labels, "image_data", None) or labels.imageData))
    if sys.argv[3] == "with-photos":
        photo.save(output / f"{path.stem}.jpg")
    images.append({"id": image_id, "file_name": f"{path.stem}.jpg", "width": photo.width, "height": photo.height})

    instances = {}
    for number, shape in enumerate(labels.shapes):
        key = (shape["label"], -1 - number if shape["group_id"] is None else shape["group_id"])
        pixels = utils.shape_to_mask(photo.size[::-1], shape["points"], shape["shape_type"])
        ring = np.ravel(shape["points"]).tolist()
        instances[key] = (
            (instances[key][0] | pixels, [*instances[key][1], ring]) if key in instances else (pixels, [ring])
        )
    for (label, _), (pixels, rings) in instances.items():
        runs = coco_mask.encode(np.asfortranarray(pixels.astype(np.uint8)))
        annotations.append(
            {
                "id": len(annotations) + 1,
                "image_id": image_id,
                "category_id": categories.setdefault(label, len(categories) + 1),
                "segmentation": rings,
                "area": float(coco_mask.area(runs)),
                "bbox": coco_mask.toBbox(runs).tolist(),
                "iscrowd": 0,
            }
        )
listed = [{"id": number, "name": label} for label, number in categories.items()]
(output / "instances.json").write_text(json.dumps({"images": images, "annotations": annotations, "categories": listed}))
