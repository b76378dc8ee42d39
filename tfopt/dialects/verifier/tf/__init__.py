"""The rules of particular tf ops. An op's row names the module that has them."""
