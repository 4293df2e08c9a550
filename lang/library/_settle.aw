// Awaits the operation, and gives `report` of how it ended.
async fn _settle(op, report):
  try:
    ending = {ok = true, value = await op, error = none}
  catch Cancelled as e:
    if is_cancelled(): throw e
    ending = {ok = false, value = none, error = e}
  catch Error as e:
    ending = {ok = false, value = none, error = e}
  return report(ending)
