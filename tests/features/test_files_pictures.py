"""Pictures as people have them: what is sent, where the copy is kept, and what is refused."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from kith.core.errors import KithError
from kith.features.files.pictures import is_picture, prepare
from tests.harness.model import call
from tests.harness.pictures import pictures_in, plain, saved

RED, WHITE, BLACK = (255, 0, 0), (255, 255, 255), (0, 0, 0)
SIZE = (64, 48)


def opened(jpeg):
    return Image.open(BytesIO(jpeg), formats=["JPEG"])


def near(colour):
    return pytest.approx(colour, abs=12)


def drawing(ink):
    image = Image.new("RGBA", SIZE, (0, 255, 0, 0))
    image.paste((*ink, 255), (32, 0, 64, 48))
    return image


def phone_photo():
    """Stored on its side, with red at what will be the top."""
    image, exif = Image.new("RGB", (4000, 3000), "white"), Image.Exif()
    image.paste(RED, (0, 0, 2000, 3000))
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "where I live"
    return saved(image, "JPEG", exif=exif, comment="where I live", xmp=b"where I live")


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


FRAMES = {"save_all": True, "append_images": [Image.new("RGB", SIZE, "blue")]}
KINDS = {
    **{k: (plain(RED, SIZE, k), RED) for k in ("PNG", "JPEG", "WEBP", "GIF", "AVIF")},
    **{
        f"frames {k}": (saved(Image.new("RGB", SIZE, RED), k, **FRAMES), RED)
        for k in ("GIF", "WEBP", "MPO")
    },
    "cmyk": (saved(Image.new("CMYK", SIZE, (0, 255, 255, 0)), "JPEG"), RED),
    "16 bits": (saved(Image.new("I;16", SIZE, 0x8000)), (128, 128, 128)),
    "1 bit": (saved(Image.new("1", SIZE, 1)), WHITE),
    "dark on clear": (saved(drawing(BLACK)), WHITE),
    "pale on clear": (saved(drawing(WHITE)), BLACK),
    "palette on clear": (saved(drawing(BLACK), "GIF"), WHITE),
    "all clear": (saved(Image.new("LA", SIZE)), WHITE),
    "broken exif": (saved(Image.new("RGB", SIZE, RED), "JPEG", exif=b"Exif\0\0junk"), RED),
    "broken exif png": (saved(Image.new("RGB", SIZE, RED), exif=b"junk junk"), RED),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_picture_keeps_its_look(kind):
    data, corner = KINDS[kind]
    assert is_picture(data)
    image = opened(prepare(data, "a").jpeg)
    assert (image.size, image.getpixel((4, 4))) == (SIZE, near(corner))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC picture.* Export it as JPEG or PNG"),
        (plain(kind="TIFF"), "TIFF picture"),
        (plain(kind="BMP"), "BMP picture"),
        (plain(size=(900, 900), kind="JPEG")[:2000], "damaged"),
        (png_that_claims(8000, 8000), "too many pixels"),
        (png_that_claims(12_000, 12_000), "too many pixels"),
        (png_that_claims(90_000, 90_000), "too many pixels"),
    ],
    ids=range(7),
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_what_cannot_be_opened_says_why(data, says):
    assert is_picture(data)
    with pytest.raises(KithError, match=says):
        prepare(data, "a")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "AVIF"])
def test_a_picture_that_is_cut_or_spoiled_anywhere_opens_or_is_refused_plainly(kind):
    data, refused = KINDS[kind][0], 0
    for at in range(12, len(data), 3):
        for spoiled in (data[:at], data[:at] + b"\x7f" + data[at + 1 :]):
            try:
                opened(prepare(spoiled, "a", 1000).jpeg)
            except KithError:
                refused += 1
    assert refused


def test_text_that_begins_like_a_picture_is_text():
    assert not any(map(is_picture, (b"GIF89a is a format", b"BMW service notes")))


def test_a_photo_is_sent_upright_and_small_without_where_it_was_taken(kith, model, home):
    assert b"where I live" in home.write("IMG_0042.TXT", phone_photo()).read_bytes()
    [step] = kith.ask("What is this? @IMG_0042.TXT").steps

    [jpeg] = pictures_in("openai", model.requests[-1])
    image = opened(jpeg)
    assert image.size == (step["card"]["width"], step["card"]["height"]) == (929, 1238)
    assert (image.getpixel((900, 9)), image.getpixel((9, 1200))) == (near(RED), near(WHITE))
    assert b"where I live" not in jpeg
    assert (step["labels"]["private"], bool(step["labels"]["sources"])) == (True, True)
    assert kith.http.get(f"/api/files/pictures/{step['id']}").content == jpeg


@pytest.mark.parametrize("off_record", [False, True])
def test_the_copy_outlives_the_file_and_goes_with_the_conversation(kith, model, home, off_record):
    photo = home.write("a.png", plain())
    told = kith.ask("@a.png", off_record=off_record)
    address = f"/api/files/pictures/{told.steps[0]['id']}"
    photo.unlink()

    kith.ask("and its colour?", told.conversation)
    assert pictures_in("openai", model.requests[-1]) == [kith.http.get(address).content]
    assert bool(home.files_holding("JFIF")) != off_record

    kith.call("DELETE", f"/api/chat/conversations/{told.conversation}")
    assert kith.http.get(address).status_code == 404


def test_a_picture_outside_the_workspace_is_not_sent_without_a_yes(kith, model, home):
    (home.user / "scan.png").write_bytes(plain())
    for answer, sent in (("no", 0), ("once", 1)):
        model.say(call("read_file", path="~/scan.png"))
        kith.ask("look at my scan", answers=[answer])
        assert len(pictures_in("openai", model.requests[-1])) == sent


def test_a_picture_is_uploaded_listed_and_previewed_only_in_the_workspace(kith, home):
    def preview(path):
        return kith.http.get("/api/files/preview", params={"path": path})

    added = kith.http.post("/api/files", params={"name": "Cat.JPG"}, content=plain()).json()
    assert kith.get("/api/files", q="cat") == [added]
    assert opened(preview(added["path"]).content).size == (60, 40)

    (home.user / "scan.png").write_bytes(plain())
    (home.workspace / "link.png").symlink_to(home.user / "scan.png")
    home.write(".env", plain())
    assert {preview(path).status_code for path in ("../scan.png", "link.png", ".env")} == {403}
    assert kith.http.get(f"/api/files/pictures/{2**64}").is_client_error
