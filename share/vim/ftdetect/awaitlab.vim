autocmd BufNewFile,BufRead *.aw setlocal filetype=awaitlab
