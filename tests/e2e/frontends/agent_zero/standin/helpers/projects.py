from pathlib import Path


def get_context_project_name(context: object) -> str | None:
    return None


def get_project_folder(name: str) -> str:
    return str(Path(__file__).parents[1] / "usr/projects" / name)
