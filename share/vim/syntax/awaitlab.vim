" Vim syntax file for awaitlab programs.
if exists('b:current_syntax')
  finish
endif

syntax keyword awaitlabKeyword and as assert async await break cancel catch continue defer detach
syntax keyword awaitlabKeyword elif else finally fn for if in not or pass print return scope
syntax keyword awaitlabKeyword spawn throw try while with yield
syntax keyword awaitlabConstant false none pending stdin true
syntax keyword awaitlabBuiltin choose condition fail_after format on_done queue until wait_all
syntax keyword awaitlabBuiltin wait_first
syntax keyword awaitlabBuiltin after block block_on channel connect drop dump event future int
syntax keyword awaitlabBuiltin is_cancelled join len listen mutex never now pipe promise race
syntax keyword awaitlabBuiltin range ready shield sleep spawn_blocking str sync_mutex timeout
syntax keyword awaitlabBuiltin actor semaphore token worker yield_now

syntax match awaitlabKeyword /\v^\s*\zserror\ze\s+\k|<isolated\ze\s+\k/
syntax match awaitlabNumber /\v<\d[0-9_]*(\.\d[0-9_]*)?([eE][-+]?\d+)?>/
syntax match awaitlabEscape /\\\(u\x\{4}\|[nrt\\"']\)/ contained
syntax region awaitlabString start=/\z(["']\)/ skip=/\\./ end=/\z1/ oneline contains=awaitlabEscape
syntax match awaitlabComment /\(\/\/\|#\).*/ contains=@Spell
syntax match awaitlabExpect /\(\/\/\|#\)\s*expect\>.*/

highlight default link awaitlabKeyword Statement
highlight default link awaitlabConstant Constant
highlight default link awaitlabBuiltin Function
highlight default link awaitlabNumber Number
highlight default link awaitlabEscape SpecialChar
highlight default link awaitlabString String
highlight default link awaitlabComment Comment
highlight default link awaitlabExpect SpecialComment

let b:current_syntax = 'awaitlab'
