"""Geometry labels in other tools' formats, YOLO and COCO, both ways."""
