"""Passes that remove or route around tf.Identity and tf.IdentityN."""

from tfopt.passes.definition import FUNCTION, Option, Pass

TITLE = "Identities"

PASSES = [
    Pass(
        "tf-remove-identities",
        "identity.remove_identities",
        "Remove every identity that no result, ordering, placement or name needs",
        Option("keep", (), "Names of more nodes that must stay"),
        Option(
            "gradients",
            "auto",
            "Identities with a custom gradient; auto keeps those whose function is stored",
            ("auto", "keep", "drop"),
        ),
        Option("explain", False, "List each identity that stays, with the reason"),
        minds_graph_edges=True,
    ),
    Pass(
        "tf-tpu-identity-pruning",
        "identity.tpu_identity_pruning",
        "Remove identities from TPU clusters and the functions that they call",
    ),
    Pass("tf-identity-n-bypass", "identity.identity_n_bypass", "Forward tf.IdentityN operands", on=FUNCTION),
    Pass(
        "tf-identity-propagation",
        "identity.identity_propagation",
        "Route users around identities that carry no sharding",
        on=FUNCTION,
    ),
    Pass(
        "tf-tensor-device-copy",
        "identity.tensor_device_copy",
        "Remove identities that move no tensor between devices",
        on=FUNCTION,
    ),
]
