"""What a sitting has cost."""

from msgspec import Struct

from companion.text import counted

_CHARACTERS_A_TOKEN = 4


class Usage(Struct):
    calls: int = 0
    sent: int = 0
    received: int = 0
    estimated: bool = False

    def add(self, reported: object, characters_sent: int, characters_received: int) -> None:
        """Servers report their count last, so a reply that was cut short is estimated from its length."""
        sent, received = (getattr(reported, name, None) for name in ("prompt_tokens", "completion_tokens"))
        if not (isinstance(sent, int) and isinstance(received, int)):
            sent, received = characters_sent // _CHARACTERS_A_TOKEN, characters_received // _CHARACTERS_A_TOKEN
            self.estimated = True
        self.calls += 1
        self.sent += sent
        self.received += received

    def __str__(self) -> str:
        tokens = f"{'about ' * self.estimated}{self.sent + self.received:,} tokens"
        return f"{counted(self.calls, 'call')}, {tokens} ({self.sent:,} in, {self.received:,} out)"
