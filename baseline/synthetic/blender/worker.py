"""The program that runs Blender: it reads each `Stage` as a line of JSON, and answers with a picture's name.

It uses no NumPy, so bpy may have been built for another version of that. Reflections and ambient light are looked up
in a picture of the room rather than sampled, so a few samples leave no noise.
"""

import json
import math
import os
import sys
from pathlib import Path
from typing import Any

SAMPLES = 3
ROOM_GAIN = 4.0  # how much brighter a window is than white paper
PICTURE = "render.bmp"
Data = dict[str, Any]


def _linear(colour: list[float]) -> tuple[float, ...]:
    return (*((channel / 255) ** 2.2 for channel in colour), 1.0)


class _Shader:
    """Each method adds nodes to a material and returns their output."""

    def __init__(self, material: Any) -> None:
        self.tree = material.node_tree
        self.tree.nodes.clear()

    def node(self, kind: str, *inputs: Any, **settings: Any) -> Any:
        node = self.tree.nodes.new(f"ShaderNode{kind}")
        for name, value in settings.items():
            setattr(node, name, value)
        for socket, value in zip(node.inputs, inputs, strict=False):
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            else:
                socket.default_value = value
        return node.outputs

    def picture(self, path: str, place: Any, half: list[float]) -> Any:
        """Colour and alpha."""
        spot = self.node(
            "VectorMath", place, (0.5 / half[0], -0.5 / half[1], 0), (0.5, 0.5, 0), operation="MULTIPLY_ADD"
        )
        image = bpy.data.images.load(path, check_existing=True)
        image.alpha_mode = "CHANNEL_PACKED"
        return self.node("TexImage", spot[0], image=image, extension="MIRROR")

    def glow(self, colour: Any, strength: Any) -> Any:
        return self.node("Emission", colour, strength)[0]

    def add(self, first: Any, second: Any) -> Any:
        return self.node("AddShader", first, second)[0]

    def mix(self, share: Any, first: Any, second: Any) -> Any:
        return self.node("MixShader", share, first, second)[0]


def _material(finish: Data, light: Data) -> Any:
    material = bpy.data.materials.new("finish")
    material.cycles.emission_sampling = "NONE"
    shader, tint = _Shader(material), _linear(finish["colour"])
    places, decal = shader.node("TexCoord"), finish["decal"]
    colour, alpha = shader.picture(decal["pixels"], places["Object"], decal["half"]) if decal else (tint, 0.0)
    room = shader.picture(light["room"], places["Reflection"], [1, 1])[0]
    surface = shader.add(shader.node("BsdfDiffuse", colour)[0], shader.glow(colour, light["ambient"]))
    if finish["metal"]:
        tinted = shader.node("VectorMath", room, tint[:3], operation="MULTIPLY")[0]
        surface = shader.mix(finish["metal"], surface, shader.glow(tinted, ROOM_GAIN))
    edge = shader.node("Math", shader.node("LayerWeight", 0.5)["Facing"], 3, operation="POWER")[0]
    if finish["clear"]:
        if finish["refraction"] > 1:
            through = shader.node("BsdfRefraction", [channel**0.3 for channel in tint], 0, finish["refraction"])[0]
        else:  # glass is thickest where it is seen edge on
            dimmed = shader.node("MixRGB", edge, tint, (0.1, 0.12, 0.12, 1))[0]
            through = shader.node("BsdfTransparent", dimmed)[0]
        clear = shader.mix(finish["clear"], shader.glow(tint, light["ambient"]), through)
        surface = shader.mix(alpha, clear, surface)
    if finish["gloss"]:
        gloss = ROOM_GAIN * finish["gloss"]
        strength = shader.node("Math", edge, 6 * gloss, gloss, operation="MULTIPLY_ADD")[0]
        surface = shader.add(surface, shader.glow(room, strength))
    shader.node("OutputMaterial", surface)
    return material


def _place(data: Any) -> Any:
    thing = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def _add_mesh(mesh: Data, light: Data) -> None:
    data = bpy.data.meshes.new("mesh")
    data.from_pydata(mesh["points"], [], mesh["faces"], shade_flat=not mesh["smooth"])
    data.materials.append(_material(mesh["finish"], light))
    thing = _place(data)
    thing.visible_shadow, thing.visible_diffuse = mesh["shadow"], False


def _add_lamp(light: Data) -> None:
    lamp = bpy.data.lights.new("lamp", "SUN")
    lamp.color, lamp.energy = _linear(light["colour"])[:3], math.pi * light["strength"]
    lamp.angle, lamp.cycles.use_multiple_importance_sampling = math.radians(light["softness_deg"]), False
    _place(lamp).rotation_euler = mathutils.Vector(light["towards"]).to_track_quat("Z", "Y").to_euler()


def _add_camera(camera: Data) -> None:
    scene, lens = bpy.context.scene, bpy.data.cameras.new("camera")
    lens.lens, lens.clip_end = lens.sensor_width * camera["focal_px"] / camera["size"], 1e4
    right, down, sight = map(mathutils.Vector, camera["axes"])
    scene.camera = _place(lens)
    scene.camera.matrix_world = mathutils.Matrix([right, -down, -sight]).transposed().to_4x4()
    scene.camera.location = camera["position"]
    scene.render.resolution_x = scene.render.resolution_y = camera["size"]


def _set_up(folder: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    render, cycles = scene.render, scene.cycles
    render.engine, render.threads_mode, render.threads, render.dither_intensity = "CYCLES", "FIXED", 1, 0
    render.filepath, render.image_settings.file_format = str(folder / PICTURE), "BMP"
    render.use_compositing = render.use_sequencer = False
    scene.view_settings.view_transform = "Standard"
    cycles.samples, cycles.filter_width, cycles.diffuse_bounces, cycles.max_bounces = SAMPLES, 1.2, 0, 4
    cycles.min_light_bounces = cycles.min_transparent_bounces = 8  # ending paths at random would add noise
    cycles.use_denoising = cycles.use_adaptive_sampling = cycles.use_light_tree = False


def _render(stage: Data) -> None:
    data = bpy.data
    bpy.data.batch_remove([*data.objects, *data.meshes, *data.materials, *data.images, *data.lights, *data.cameras])
    for mesh in stage["meshes"]:
        _add_mesh(mesh, stage["light"])
    _add_lamp(stage["light"])
    _add_camera(stage["camera"])
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Blender prints from the moment that it is imported
    import bpy
    import mathutils

    _set_up(Path(sys.argv[1]))
    for line in sys.stdin:
        _render(json.loads(line))
        print(PICTURE, file=answers)
