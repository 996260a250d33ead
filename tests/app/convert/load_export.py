"""Loads an export with its format's own tool, in that tool's Python: load_export.py FORMAT FOLDER MASKS.npz.

Saves each fruit's pixels under STEM/LABEL.
"""

import io
import sys
from pathlib import Path

import numpy as np

Masks = dict[str, np.ndarray]


def load_coco(folder: Path) -> Masks:
    from PIL import Image
    from pycocotools.coco import COCO

    masks = {}
    for part in ("train", "val"):
        dataset = COCO(folder / f"annotations/instances_{part}.json")
        for annotation in dataset.anns.values():
            photo = folder / "images" / part / dataset.imgs[annotation["image_id"]]["file_name"]
            pixels = dataset.annToMask(annotation).astype(bool)
            assert Image.open(photo).size == pixels.shape[::-1]
            masks[f"{photo.stem}/{dataset.cats[annotation['category_id']]['name']}"] = pixels
    return masks


def load_labelme(folder: Path) -> Masks:
    from PIL import Image

    try:
        from labelme._label_file import read_label_file
        from labelme._utils import shape_to_mask
    except ImportError:
        from labelme import LabelFile as read_label_file
        from labelme.utils import shape_to_mask

    masks: Masks = {}
    for path in folder.rglob("*.json"):
        labels = read_label_file(filename=str(path))
        size = Image.open(io.BytesIO(getattr(labels, "image_data", None) or labels.imageData)).size[::-1]
        for shape in labels.shapes:
            name = f"{path.stem}/{shape['label']}"
            pixels = shape_to_mask(size, shape["points"], shape_type=shape["shape_type"])
            masks[name] = masks.get(name, False) | pixels
    return masks


def load_yolo(folder: Path) -> Masks:
    from ultralytics.data import utils
    from ultralytics.data.dataset import YOLODataset

    utils.check_font = lambda *arguments: None  # it would download one
    config = utils.check_det_dataset(str(folder / "data.yaml"), autodownload=False)
    masks = {}
    for part in ("train", "val"):
        for photo in YOLODataset(config[part], data=config, task="segment", augment=False).labels:
            for number, ring in zip(photo["cls"].ravel(), photo["segments"], strict=True):
                points = ring * photo["shape"][::-1] + 1e-3  # float32 leaves whole numbers just short
                pixels = utils.polygon2mask(photo["shape"], [points.ravel()])
                masks[f"{Path(photo['im_file']).stem}/{config['names'][int(number)]}"] = pixels.astype(bool)
    return masks


load = {"coco": load_coco, "labelme": load_labelme, "yolo": load_yolo}[sys.argv[1]]
np.savez(sys.argv[3], **load(Path(sys.argv[2])))
