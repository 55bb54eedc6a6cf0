"""The one release that is documented: NTSC-U, SLUS-21215."""

from typing import NamedTuple

BOOT_FILE = "SLUS_212.15"
BOOT_SETTINGS = "SYSTEM.CNF"
DIRECTORY = "WARRIORS.DIR"
ARCHIVE = "WARRIORS.WAD"
SOUND_STREAMS = "IOP/BFW.SND"
MUSIC_STREAMS = "IOP/MUSIC.SND"

# In the archive.
SCENE_LIST = "scene_list.cnk"
LEVEL_NAMES = tuple(f"level{number}" for number in range(200))  # those that there could be
# The console holds one bank at a time. Here the first that has a sound serves it.
BANKS = (
    *("sound", "menu", "pause", "armies", "birdie", "diego", "gallery", "level3", "level81", "lizzie", "luther"),
    *("spookorama", "armload", *(f"load_{number:02}" for number in range(7))),
)


class KnownFile(NamedTuple):
    size: int
    sha1: str


KNOWN_FILES = {
    "IOP/BFW.SND": KnownFile(1402861568, "da8f073e0339e06ae455a68626549a3db88dd75c"),
    "IOP/MUSIC.SND": KnownFile(960063488, "aac2dcccd410b9071c75e18d48b49e1b6843d4c5"),
    "MODULES/IOP.IRX": KnownFile(143132, "8cf097b41428bc530ca5ec17f57d006fe2342353"),
    "MODULES/IOPRP300.IMG": KnownFile(275345, "51fe51e904bb4ef87e996b8a5062aaeb46d53b31"),
    "MODULES/LIBSD.IRX": KnownFile(28661, "595db0576397dc2e4ea41d3ac56b1684c76cbb28"),
    "MODULES/MCMAN.IRX": KnownFile(95909, "dd446317f60632dc22f45a92fb38ff6a76ae8210"),
    "MODULES/MCSERV.IRX": KnownFile(7417, "c406a86684514c3d47475dc8b741b52d539dff7c"),
    "MODULES/PADMAN.IRX": KnownFile(44869, "77752afc1e029c5fe89c8c60462664b61963fe8e"),
    "MODULES/SIO2MAN.IRX": KnownFile(6641, "2eeb68eaf5b73659be9d4986578b0caadaafe484"),
    "PSS/L1_IN.BIK": KnownFile(58558968, "b66a8139faf58cddc51c8cbf5aad3b9aad253f52"),
    "PSS/L31_IN.BIK": KnownFile(16767680, "c57d8c24eb982e9fbb619afb7814c281d611410a"),
    "PSS/L31_OUT.BIK": KnownFile(19479396, "7ea13c8fc756dd549f2b18f9c7465978bb7d3b78"),
    "PSS/L34_OUT.BIK": KnownFile(22788160, "e24208fc14e5ad09e10d216c926f33327231c3d1"),
    "PSS/L51_IN.BIK": KnownFile(140089108, "aa33b3a9366133cd67a6ac3e15f1a5e4ef3bbdad"),
    "PSS/L52_IN.BIK": KnownFile(22345988, "895c7ac91d0c619631dddd5e2915f3385492f577"),
    "PSS/L54_IN.BIK": KnownFile(15270360, "07589de172123ee930be3616d1496c026acf7b40"),
    "PSS/L81_OUT.BIK": KnownFile(11607724, "6e41cb1ffa209c3a5ead07904e31957bd1fc412f"),
    "PSS/L84_OUT.BIK": KnownFile(139516, "0ad8594e80c92ce8e50a32821860afde884ca339"),
    "PSS/L87_OUT.BIK": KnownFile(12819700, "0484ddb662833eba4b22e34d82dd3fa6d8f749fc"),
    "PSS/L99_IN.BIK": KnownFile(21897112, "568990ff50a67f70d6f6e1cfef3bb46d76d8f1d2"),
    "PSS/L9_IN.BIK": KnownFile(34138400, "2de7e4527d02a3e8b1575f0ecbb2c066f77fcb26"),
    "PSS/L9_OUT.BIK": KnownFile(4933168, "8a51325065876bd33e2220f840db46f002f824c7"),
    "PSS/LOGO.BIK": KnownFile(303228, "4a1068914375f897dee04fc21db8ca3120b7a3e1"),
    "PSS/PLOGO.BIK": KnownFile(3560952, "2a2f869c2fac0ba82d712ba514e6e97fd5967573"),
    "PSS/TRAILER.BIK": KnownFile(25638616, "01ea34f978e9e1e3dd44ec239b68f4ff4b59fdba"),
    "SLUS_212.15": KnownFile(4903976, "e9cb2cc49aa046b9e494313dce2f5038ed17b2f4"),
    "SYSTEM.CNF": KnownFile(57, "92103edb6a12a1f838f996e2271ba54174159342"),
    "WARRIORS.DIR": KnownFile(128428, "0170cf199ed10947f8d20ecd40a5f4b0bd7877f7"),
    "WARRIORS.WAD": KnownFile(1495371776, "f286eb7c4097fcb55e2b9c5ec882923d2694060f"),
}
