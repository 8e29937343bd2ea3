"""The arguments and options that commands share."""

from typing import Annotated, Literal

from typer import Argument, Option

Input = Annotated[
    str | None,
    Argument(metavar="[INPUT]", help="A file, or the puzzle's own text. Default: standard input."),
]
Time = Annotated[
    float | None,
    Option("--time", metavar="SECONDS", help="Use up to this long per puzzle, and give the best."),
]
Threads = Annotated[int | None, Option("--threads", metavar="N", help="Threads in all.")]
Tables = Annotated[
    Literal["auto", "small", "large"],
    Option("--tables", help="large builds the large tables if missing; auto uses them if there."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object, for failures too.")]
Svg = Annotated[bool, Option("--svg", help="Print SVG.")]
Count = Annotated[int, Option("--count", metavar="N", min=1, max=10**9, help="How many.")]
Seed = Annotated[int | None, Option("--seed", metavar="S", help="The same seed repeats a result.")]

Batch = Annotated[
    str | None,
    Option("--batch", metavar="FILE", help="Solve each line, or each file of a folder, as JSON."),
]
Output = Annotated[
    str | None,
    Option("--output", metavar="FILE", help="Write the batch here, and resume it if it is there."),
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run the batch on this Dask cluster.")
]

Scheme = Annotated[
    str | None,
    Option(
        "--scheme",
        metavar="COLOURS",
        help="Six colours in URFDLB order, for input that has none. YOGWRB is yellow up.",
    ),
]
Order = Annotated[
    str | None,
    Option("--order", metavar="FACES", help="The order of the faces in stickers. Default: URFDLB."),
]
Size = Annotated[
    int | None,
    Option("--size", metavar="N", help="Layers, 2 to 33. Default: 3, or what the stickers make."),
]
Form = Annotated[
    Literal["moves", "facelets", "net"] | None, Option("--from", help="What INPUT is written as.")
]
