module starledger

go 1.19
