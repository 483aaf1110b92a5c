"""The catalogues of ships, as the API lists them."""

from itertools import zip_longest

from starledger import v1 as pb
from starledger.app.paging import page_of
from starledger.common.refusal import bad_value
from starledger.common.words import listed
from starledger.domain.hex.ships.design import BANDS, TOP_BPV
from starledger.formats import thrust_catalogue
from starledger.formats.catalogue import catalogue
from starledger.scenarios import cards_for


def hex_classes() -> list[pb.BpvClass]:
    return [pb.BpvClass(name=name, top_bpv=top) for name, top in zip_longest(BANDS, TOP_BPV)]


def _hex_page(request: pb.ListDesignsRequest) -> pb.ListDesignsResponse:
    page, token = page_of(request, catalogue())
    return pb.ListDesignsResponse(hex_designs=page, next_page_token=token, classes=hex_classes())


def _thrust_page(request: pb.ListDesignsRequest) -> pb.ListDesignsResponse:
    page, token = page_of(request, thrust_catalogue.designs())
    response = pb.ListDesignsResponse(thrust_designs=page, next_page_token=token)
    if not request.page_token:
        response.cards.extend(cards_for("thrust"))
        response.fleets.extend(fleet.listing() for fleet in thrust_catalogue.fleets())
    return response


_PAGES = {"hex": _hex_page, "thrust": _thrust_page}


def designs_page(request: pb.ListDesignsRequest) -> pb.ListDesignsResponse:
    if (page := _PAGES.get(request.system or "hex")) is None:
        message = f'There is no rule system "{request.system[:40]}", only {listed(list(_PAGES))}.'
        raise bad_value("system", message)
    return page(request)


def whole_catalogue(system: str) -> pb.ListDesignsResponse:
    """Every page as one, for a caller in this process."""
    whole = page = designs_page(request := pb.ListDesignsRequest(system=system))
    while page.next_page_token:
        request.page_token = page.next_page_token
        whole.MergeFrom(page := designs_page(request))
    whole.ClearField("next_page_token")
    return whole
