"""From a bot's answer to the command that sends it."""

from starledger import v1 as pb


def as_command(answer: pb.Order | pb.Pass, view: pb.BoardView, asked: pb.PromptView) -> pb.Command:
    """A second pass might leave the prompt open for ever, so it counts as the default."""
    if isinstance(answer, pb.Order):
        return pb.Command(order=answer)
    if asked.prompt.seat in view.passes:
        return pb.Command(order=pb.Order(prompt=asked.prompt.id))
    return pb.Command(pass_until=answer)
