from enum import Enum


class NotificationType(Enum):
    SUCCESS = "success"
    WARNING = "warning"


class NotificationPriority(Enum):
    NORMAL = 10
    HIGH = 20


class NotificationManager:
    def __init__(self) -> None:
        self.notifications: list[dict[str, str]] = []

    def add_notification(
        self,
        type: NotificationType,
        priority: NotificationPriority,
        message: str,
        title: str = "",
        detail: str = "",
        display_time: int = 3,
    ) -> None:
        self.notifications.append({"type": type.value, "title": title, "message": message})
