"""The Grave Yard's own events in the players' words."""

from starledger import v1 as pb
from starledger.common.words import count
from starledger.domain.thrust.narration import events as thrust_telling


def tell(event: pb.Event) -> str:
    news = event.grave_yard
    match news.WhichOneof("kind"):
        case "yard_opened":
            yard = news.yard_opened
            return (
                f"{yard.north} enters from the north and {yard.south} from the south, "
                f"at velocity {yard.speed}"
            )
        case "cards_dealt":
            return f"Cards are dealt face down for {count(news.cards_dealt, 'derelict')}"
        case "stirred":
            return f"{news.stirred.ship} may now use {news.stirred.allowance}"
        case "still_locked":
            return f"{news.still_locked.ship}'s weapons stay locked out"
        case "matched":
            tug, ship = news.matched.ship, news.matched.target
            return f"{tug} has matched {ship}, and can take it in tow after its next move"
    return thrust_telling.tell(event)
