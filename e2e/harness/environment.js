const SETTING = /^(PORT|HOST|(PUBLIC|DATABASE|REDIS|SMTP|WEB)_URL|LEASEGATE_.*)$/
const TOOL_OR_TEST_SETTING = /^LEASEGATE_(NODE|POSTGRES_BIN|CHROMIUM|TEST_.*)$/

/**
 * Whether a variable could point a test at the user's own server or data, or change what it tests.
 * @param {string} name
 */
export const isUserSetting = (name) => SETTING.test(name) && !TOOL_OR_TEST_SETTING.test(name)
