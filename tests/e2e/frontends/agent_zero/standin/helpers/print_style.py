class PrintStyle:
    lines: list[str] = []

    @staticmethod
    def warning(*args: object) -> None:
        PrintStyle.lines.append(" ".join(map(str, args)))
