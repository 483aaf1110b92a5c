"""Which commands are secret. A witness needs that, to know where a signature should be."""

from starledger import v1 as pb


def public_form(command: pb.Command) -> pb.Command:
    """A command as the public record has it. A secret one keeps only the fields listed here."""
    match command.WhichOneof("kind"):
        case "order":
            return pb.Command(order=pb.Order(prompt=command.order.prompt))
        case "pass_until":
            return pb.Command(pass_until=pb.Pass())
        case "file_plan":
            return pb.Command(file_plan=pb.Plan())
        case "set_defaults":
            return pb.Command(set_defaults=pb.Defaults())
        case "muster" if command.muster.sealed:
            muster = command.muster
            return pb.Command(muster=pb.Muster(player=muster.player, side=muster.side, sealed=True))
        case "talk":
            return pb.Command(talk=pb.Talk(to_side=command.talk.to_side))
        case "resume":
            return pb.Command(resume=pb.Resume())
    return command
