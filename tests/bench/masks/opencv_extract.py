"""What a lab would write in place of `rind-cli extract`: MASKS IMAGES OUTPUT N_PROCESSES, for 8-bit id maps.

It is written for speed. The id map is transposed once for pycocotools, contours are sought inside each box alone, and
the workers encode their own JSON.
"""

import json
import sys
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from pycocotools import mask as coco_mask


def extract(task: tuple[int, Path, Path]) -> tuple[str, list[str]]:
    image_id, mask_path, photo_path = task
    ids = cv2.imread(str(mask_path), cv2.IMREAD_UNCHANGED)
    height, width = ids.shape
    assert Image.open(photo_path).size == (width, height)
    columns = cv2.transpose(ids)
    annotations = []
    for value in np.flatnonzero(cv2.calcHist([ids], [0], None, [256], [0, 256]).ravel()[1:]) + 1:
        binary = (columns == np.uint8(value)).view(np.uint8)
        y, x, box_height, box_width = cv2.boundingRect(binary)
        crop = cv2.transpose(binary[x : x + box_width, y : y + box_height])
        contours, _ = cv2.findContours(crop, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE, offset=(x, y))
        runs = coco_mask.encode(binary.T)
        annotation = {
            "id": image_id * 256 + int(value),
            "image_id": image_id,
            "category_id": 1,
            "segmentation": [contour.ravel().tolist() for contour in contours if len(contour) > 2],
            "mask": {"size": runs["size"], "counts": runs["counts"].decode()},
            "area": cv2.countNonZero(crop),
            "bbox": [x, y, box_width, box_height],
            "iscrowd": 0,
        }
        annotations.append(json.dumps(annotation))
    return json.dumps({"id": image_id, "file_name": photo_path.name, "width": width, "height": height}), annotations


def main(masks: Path, images: Path, output: Path, n_processes: int) -> None:
    cv2.setNumThreads(1)
    tasks = [(i, path, images / f"{path.stem}.jpg") for i, path in enumerate(sorted(masks.iterdir()), 1)]
    if n_processes == 1:
        results = list(map(extract, tasks))
    else:
        with Pool(n_processes) as pool:
            results = pool.map(extract, tasks)
    photos = ",".join(photo for photo, _ in results)
    annotations = ",".join(annotation for _, some in results for annotation in some)
    output.write_text(f'{{"categories":[{{"id":1,"name":"fruit"}}],"images":[{photos}],"annotations":[{annotations}]}}')


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]))
