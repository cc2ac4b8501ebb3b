from pathlib import Path


def get_settings() -> dict[str, str]:
    return {"workdir_path": str(Path(__file__).parents[1] / "usr/workdir")}
