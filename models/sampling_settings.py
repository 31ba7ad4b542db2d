"""How replies are sampled. Apart from the sampler, so that configs need no torch."""

from dataclasses import dataclass, replace

from models.responder import Request
from models.schedule import require


@dataclass
class Sampling:
    temperature: float = 0.7  # 0 takes the likeliest token
    top_k: int = 8  # 0 for no limit
    top_p: float = 0.5
    max_tokens: int = 64

    def check(self, at: str) -> None:
        require(self.temperature >= 0, f"{at}.temperature", self.temperature, "0 or more")
        require(self.top_k >= 0, f"{at}.top_k", self.top_k, "0 or more")
        require(0 <= self.top_p <= 1, f"{at}.top_p", self.top_p, "from 0 to 1")
        require(self.max_tokens > 0, f"{at}.max_tokens", self.max_tokens, "above 0")

    def for_request(self, request: Request) -> "Sampling":
        """These settings under a request's own. A request can shorten a reply, not lengthen it."""
        return replace(
            self,
            temperature=self.temperature if request.temperature is None else request.temperature,
            top_p=self.top_p if request.top_p is None else request.top_p,
            max_tokens=min(self.max_tokens, request.max_tokens or self.max_tokens),
        )
