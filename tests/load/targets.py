from rentier.tools.load.channel import Target


def target_for(host, address=None):
    return Target(address or host.address, host._operator.token)
