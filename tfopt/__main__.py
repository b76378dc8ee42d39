from tfopt.cli.opt import start

start()
