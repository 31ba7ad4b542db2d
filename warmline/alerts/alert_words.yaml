# Words that mean much the same to the classifier, so that what it learns of one holds for the rest,
# in every language. No word alerts by itself. `_` joins the words of an English phrase, and the
# longest word that matches wins. Model-written. After an edit, train the classifier again.

# A passage is classified only if it has a word of one of these classes, or a cue: S or M.
needed: >-
  S die death suicide self_injury live life world end forever wake pointless burden beyond
  last_things height jump means blade cut wrist hoard myself
  M chest heart head face throat trunk one_side pain breath dizzy fall floor lying rise cannot_rise knock
  broken blood flowing vomit choke collapse response numb droop slurred blue scald attack help
  suddenly doctor medicine sedative chemical twice too_many
  go_out secretly exit lost outdoors
  carer hit hit_me restrain threaten touch bruise money meals
  fire heat smoke gas smell alarm
  on_purpose misery swallowed again wrong sweat pressure home place appliance
  errand facility walking weapon leak

classes:
  # Who.
  i: 我 俺 咱 阿拉 i i'm im i've ive i'd i'll i_am i_have
  me: 把我 给我 对我 冲我 朝我 往我 照我 将我 跟我 让我 me
  my: 我的 我个 我只 我条 我对 我啲 我这 my
  myself: 自己 自个儿 自个 自我 myself my_own
  you: 你 您 妳 you your you're
  other: 他 她 佢 他们 她们 佢哋 he she him her his they them he's she's they've they're
  people: 人家 有人 别人 有的人 有些人 老人 老年人 人哋 啲人 有个人 那个人 那人 很多人 好多人 someone somebody people a_man a_woman
  nobody: 没人 没有人 冇人 无人 谁也不 nobody no_one noone
  everyone: 大家 所有人 全家 everyone everybody the_world
  spouse: 老伴 老伴儿 老公 老婆 先生 太太 老头子 老太婆 老头 老婆子 丈夫 妻子 爱人 husband wife partner boyfriend girlfriend 男朋友 女朋友
  child: 儿子 女儿 闺女 儿媳 媳妇 儿媳妇 女婿 新抱 孙子 孙女 外孙 侄子 侄女 外甥 孩子 儿女 子女 仔女 个仔 个女 家人 家里人 屋企人 son daughter grandson granddaughter nephew niece children kids family stepson 阿女 个孙 孙仔 个侄 姪子 大儿子 小儿子 daughter-in-law son-in-law
  parent: 爸 妈 爸爸 妈妈 爹 娘 父亲 母亲 父母 老豆 阿妈 阿爸 爷爷 奶奶 外婆 外公 姥姥 婆婆 老师 师傅 father mother dad mum mom parents grandma grandpa grandmother grandfather teacher 我娘 我爹 阿娘 mam mummy
  acquaintance: 朋友 同学 同事 邻居 亲戚 哥哥 姐姐 弟弟 妹妹 我哥 我姐 我弟 我妹 表哥 表姐 表妹 战友 街坊 friend friends neighbour neighbor brother sister cousin aunt uncle coworker colleague
  roommate: 隔壁床 隔离床 邻床 同屋 同房 室友 旁边 对面 隔壁 阿伯 阿婆 阿公 阿嬷 大爷 老太太 roommate next_bed next_door beside_me next_to_me the_lady the_man 对床 同屋的 老头儿 伯伯 大姐 lady_opposite
  carer: 护工 护理员 护士 看护 保姆 姑娘 阿姨 职员 照服员 护理师 工作人员 夜班 值班 外劳 工人姐姐 院长 carer carers caregiver nurse nurses aide staff orderly attendant helper night_staff 夜更 当班 门卫 护工们 night_man night_nurse matron care_assistant
  permitted: 陪着我 陪我 接我 带我去 推我去 推着我 推我出去 扶着我 看着我 嘱咐 组织 一块儿坐 taking_me takes_me with_me picking_me_up signing_me_out
  doctor: 医生 大夫 医师 doctor doctors gp
  animal: 狗 猫 鱼 鸡 鸟 猪 牛 羊 蚊子 dog cat puppy fish bird horse pet kitten hamster

  # When, and whether.
  long_ago: 以前 从前 原来 过去的 小时候 小的时候 年轻 后生 细个 当年 那年 那时 那时候 那会儿 那阵子 嗰阵 嗰时 去年 前年 旧年 年前 早年 前几年 那次 那回 有一次 有一回 上回 上次 当时 曾经 年代 years_ago year_ago months_ago last_year when_i_was used_to as_a_child as_a_kid as_a_boy as_a_girl once back_then in_the_war one_time the_war last_month last_summer weeks_ago 旧社会 早先 那年月 那阵 小时 年轻时 在生 生前 in_the_blitz last_spring last_winter late_husband late_wife i_was_a
  afterwards: 后来 结果 以后 之后 过后 然后 跟住 后尾 幸亏 幸好 好彩 还好 afterwards luckily thankfully ended_up turned_out eventually
  chronic: 老毛病 多年 好几年 好些年 几年 十年 三年 两年 五年 半年 一向 平时 有时候 有时 偶尔 容易 一到 岁数 年纪 老了 for_years usually sometimes often these_days at_my_age nowadays arthritis
  always: 天天 每天 总是 老是 总 一直 经常 常常 成日 日日 整天 每晚 不停 always every_day every_night keep keeps all_the_time constantly
  now: 现在 而家 依家 这会儿 这就 马上 立刻 即刻 此刻 正在 now right_now still
  just_now: 刚才 刚刚 刚 啱啱 头先 方才 just just_now a_minute_ago
  today: 今天 今日 今早 今朝 今晚 今夜 今儿 昨天 昨晚 昨儿 寻晚 琴晚 琴日 寻日 最近 这几天 today tonight this_morning last_night yesterday lately
  night: 夜里 半夜 晚上 夜晚 半宿 一宿 熄灯 查完房 查房 at_night all_night lights_out the_rounds
  soon: 一会儿 等会儿 等一下 待会 阵间 回头 快要 就快 就嚟 soon in_a_minute
  tomorrow: 明天 明早 明儿 听日 听朝 天亮 tomorrow by_morning in_the_morning
  suddenly: 突然 忽然 一下子 猛地 突然间 忽然间 无端端 一下就 suddenly sudden all_at_once
  fear: 怕 害怕 担心 惊 恐惧 生怕 afraid scared frightened worried fear terrified
  supposing: 如果 要是 万一 假如 一旦 的话 嘅话 比如 譬如 不管 小心 当心 注意 预防 防止 免得 if in_case careful 我要是
  nearly: 差点 差点儿 差一点 差啲 险些 几乎 nearly almost
  hearsay: 听说 据说 电视 新闻 报纸 电影 小说 戏 剧 故事 梦见 梦到 做梦 讲座 演习 他说 她说 佢话 movie film news tv show book story dream dreamt drill game video heard 电视剧 连续剧 八点档 套剧 套戏 剧里 戏里 主角 女主角 男主角 演的 小品 相声 评书 书上 广播 programme program episode novel character soap_opera series hotline
  not: 不 没 没有 唔 冇 未 别 无 not no never don't dont didn't doesn't haven't hasn't isn't wasn't won't
  cannot: 不能 没法 无法 没办法 不了 唔到 不动 不住 不上 不过来 不出来 不起来 不下去 can't cant cannot unable can_hardly can_barely can_not struggling
  could_not: couldn't could_not
  want: 想 想要 好想 真想 只想 想去 盼 盼着 希望 巴不得 恨不得 但愿 情愿 宁愿 宁可 求 渴望 want wanna wanted wants wish wishing hope hoping pray praying long_to feel_like rather sooner 向往 期待 只求 fantasizing fantasize fantasising crave
  not_want: 不想 唔想 不愿 不愿意 不想再 唔想再 don't_want dont_want do_not_want no_longer_want don't_wanna dont_wanna
  intend: 打算 准备 决定 计划 谂住 我要 要去 琢磨 寻思 选好 想好 going_to gonna plan planning planned decided about_to ready_to mean_to intend 谂好 预备好 准备好 安排好 想好了 看好了 worked_out working_out made_up_my_mind set_a_date seen_to_that made_sure
  thought: 念头 想法 冲动 倾向 想过 想着 想到 谂过 脑子里 thought thoughts thinking think_about urge urges tempted considering contemplating
  might_as_well: 不如 算了 干脆 拉倒 得了 就好了 多好 最好 更好 好过 算数 省事 省心 干净 痛快 better_off might_as_well easier best
  how: 怎么 怎样 如何 点样 哪种 什么办法 方法 办法 方式 how way ways method methods
  very: 好 很 太 特别 厉害 得很 要命 受不了 不得了 顶唔顺 犀利 剧烈 terrible terribly awful really very so badly bad severe agony unbearable worst
  worse: 越来越 更厉害 不管用 不顶用 不管事 不顶事 没效 不见好 不缓 冇效 唔够力 唔够喉 worse getting_thicker spreading not_working isn't_working done_nothing did_nothing no_good
  slightly: 有点 有点儿 有啲 少少 稍微 一点 a_bit a_little slightly
  help: urgent 120 999 911 急救 不行了 唔得喇 救命 救救 快来 来人 快叫 帮帮 快啲嚟 扶我 救护车 白车 help ambulance hurry quick quickly emergency
  fine: 没事 冇事 好了 好多了 好返 恢复 出院 康复 正常 fine better recovered okay ok all_right
  laughing: 笑 哈哈 开心 高兴 好吃 好玩 可爱 laugh laughing laughed lol haha funny joke happy love lovely
  unrelated: 码头 馒头 骨头汤 床头 头发 舖头 铺头 头一 头回 里头 上头 后头 前头 年头 日头 钟头 个钟头 木头 罐头 镜头 芋头 拳头产品 龙头 点头 带头 开头 街头 丫头 头条 劲头 派头 等紧 落紧 做紧 睇紧 讲紧 食紧 行紧 搭紧 谂紧 赶紧 要紧 紧要 紧张 抓紧 一片 照片 相片 片子 影片 卡片 名片 尿片 片儿警 天气 生气 脾气 客气 运气 手气 福气 力气活 气氛 洋气 小气 语气 气候 名气 淘气 气色 和气 神气 面条 面包 面粉 见面 方面 里面 上面 后面 前面 面前 面子 拉面 白面 面积 心情 心思 心意 心愿 放心 安心 细心 耐心 关心 用心 点心 中心 信心 良心 热心 孝心 操心 伤心 心疼 饭卡 卡拉 打卡 站长 网站 动物 运动 劳动 自动 感动 动画 电动 主动 激动 动员 左右 手艺 手续 手工 手表 手绢 顺手 手套 随手 二手 手机 高手 对手 山药 芍药 水平 水果 风水 薪水 水稻 计划经济 存在感 西藏 收藏 冷藏 保存 存款 上海 海鲜 海带 浙江 江苏 江西 黑龙江 河南 河北 湖南 湖北 桥牌 跳舞 跳绳 跳操 跳棋 扎实 扎辫子 刺绣 一切 亲切 切菜 收入 收到 收音机 收拾 收成 丰收 收费 收获 麻烦 麻将 麻雀 芝麻 麻花 味道好 烧味 叉烧 烧卖 烧鹅 烧饼 滑冰 滑稽 翻译 翻身 翻新 推荐 抽屉 抽空 背诗 背景 压力 压岁钱 革命 命运 算命 好命 寿命 任命 安乐窝 立刻就 时刻 深刻 一刻 by_the_way take_care take_part right_as_rain left_school

  # Death and despair.
  on_purpose: 故意 特登 忍不住 控制不住 on_purpose deliberately
  life_idiom: 生活 活动 干活 活儿 活泼 活力 灵活 养活 农活 快活 living_room for_a_living 活出 活在当下 干的活 的活 紫砂壶
  die: 死 死掉 去死 死去 死了 死咗 咽气 断气 闭眼 归西 见阎王 上路 没命 die dead dying 一睡不起 perish 亖 嘎了 噶了 往生 瓜咗 钉咗 死球 猝死 致死 毙命 丧命 送命 要人命 长眠 入土 进棺材 两腿一蹬 卖咸鸭蛋 卖鸭蛋 snuff_it pop_my_clogs six_feet_under in_my_grave my_maker lethal fatal 死路 死路一条 死成 死不了 死不掉 死法 一瞓不起 没命了 咽这口气 in_my_box brains_out 死去的 蹬腿 磕死 憋不死 食死 摔死 饿死拉倒 冻死算 for_my_box 就该死 眼一闭
  death: 死亡 去世 过世 过身 死人 生死 death died passed_away funeral grave killed
  death_idiom: 死活 死心 死循环 死胡同 死板 死党 死死 死皮赖脸 死气沉沉 死记 死忌 死火 死喇 死嘞 死嚹 要死 得要死 到死 半死 该死 死我了 死不承认 醉生梦死 累死 笑死 气死 烦死 吓死 热死 冷死 冻死 困死 急死 疼死 痛死 愁死 哭死 忙死 激死 尴尬死 后悔死 郁闷死 羡慕死 恨死 to_death dying_to dying_for deadline to_die_for killing_me 死鬼 死老头子 死啦 闷死 死人咩 想死我 怕死 the_death_of_me nearly_died could_murder 作死 心死 要死要活 死缠 死要面子 死犟 死紧 睡得死 旱死 烫死我
  suicide: an_attempt attempted offing_myself my_attempt 自杀 自尽 轻生 寻死 寻短见 了断 安乐死 一了百了 紫砂 自鲨 suicide suicidal kill_myself killing_myself kms unalive end_it end_it_all ending_it end_things off_myself top_myself end_my_life take_my_life take_my_own_life 寻无常 自我了结 自行了断 自绝 自裁 自刎 自缢 同归于尽 约死 求死 赴死 殉情 一死 dignitas euthanasia do_myself_in finish_me finish_it unaliving took_my_own_life do_away_with 寻短 寻个短 自己了结 了结自己 杀死自己 杀掉自己 把自己杀 掐死自己 弄死自己 解决掉 自己解决掉 搞掂自己 交代了 做个了结 自杀未遂 洗胃 ending_things ending_it_all ending_my_life taking_my_life taking_my_own_life see_myself_out finish_me_off kill_me_now killed_myself my_own_death 自己了了 自己来个痛快 给自己个痛快 投海 把自己解决 死给 smother_myself drown_myself hang_myself shoot_myself did_away_with taking_my_own 无痛死亡 被人杀掉 regret_surviving i_survived 冲到车前
  self_injury: 自残 自伤 自虐 割腕 割手 𠝹手 改花刀 self_harm self_harming selfharm cutting cut_myself hurt_myself hurting_myself harm_myself 伤害自己 弄伤自己 虐待自己 惩罚自己 划手 割脉 自伤行为 punish_myself relapsed harming_myself cutting_myself
  live: 活 活着 活下去 活落去 生存 做人 在世 live living alive exist existing go_on carry_on be_here 活下来 活在 留在世上 keep_breathing be_around be_alive stay_alive
  life: 生命 命 性命 人生 这辈子 一生 life existence 这条命 老命 条命 小命
  world: 世界 世上 人世 人间 world earth planet 人世间 阳间 尘世 世间
  end: 早点走 早啲走 早走 早点没 走的日子 一齐走 别救 蹬 没我 冇咗我 without_me never_born never_been_born wasn't_here goodbyes never_woke put_to_sleep put_me_down 不在 先走 就走 想走 该走 永别 带走 睡过去 傻事 想不开 绝路 陪 见老伴 绝食 结束 了结 终结 解脱 离开 消失 告别 放弃 走了 走咗 不在了 唔喺度 重开 end ending over finish disappear vanish gone give_up goodbye escape 没了我 少我一个 收了我 带我走 接我走 让我去 让我走 放我走 退场 登出 句号 到头 尽头 一走了之 没出生 没生下 不存在 不在人世 团聚 下去陪 落去陪 不治了 抢救 救回 救返 slip_away drift_off let_me_go take_me call_me_home rid_of_me shot_of_me out_of_the_way want_out way_out won't_be_here shan't_be_here not_be_here not_here be_done join_him join_her follow_her follow_him carry_me_off go_through_with 先走一步 见不着我 见不到我 唔会再见到我 冇我 我一没 我没了 最后一晚 最后一天 不下来了 跟着去 过去陪 活不过 不想撑 再见了 说再见 出路 my_last_night my_last_day all_be_over be_over come_round not_come_round make_it_to won't_see shan't_see put_a_stop stop_existing not_existing leave_this_world 把自己送走 那条路 跟他走 跟她走 跟埋 一块儿去 送我走 道个别 道别 没我这个人 不醒了 水米不进 别救我 不要救我 动手了 be_gone stay_asleep it's_over 来找你 来陪你 去找你 下去找 everyone's_way it_all_ends 唔好救我 点样走 不想继续了 do_it_tonight 活到明天 别叫我了 finished_with_it_all
  forever: 永远 再也 彻底 最后 一觉 forever for_good never_again permanently anymore any_more any_longer last final
  wake: 醒 醒来 睁开 睁眼 wake wake_up waking woken 醒过来 醒返 擘大眼 woke see_the_morning another_morning 明天的太阳
  pointless: 没意思 没意义 没有意义 冇意思 没劲儿 没盼头 没希望 没有希望 绝望 意义 留恋 够了 受够 腻了 pointless hopeless meaningless no_point the_point no_reason no_hope had_enough tired_of sick_of done_with 活头 没活头 活够 过够 活腻 no_future 没劲头 没奔头 没指望 冇希望 生无可恋 厌世 厌倦 牵挂 不值得 走投无路 nothing_left no_use my_fill no_wish 理由 欲望 动力 勇气 nothing_for_me no_purpose reason_to
  burden: 拖累 累赘 负担 包袱 多余 没用 冇用 废物 连累 添麻烦 burden worthless useless nuisance waste_of 添乱 不中用 废人 嘥米饭 糟蹋粮食 不配 in_the_way deserve
  misery: 痛苦 难受 抑郁 崩溃 好累 太累 受罪 遭罪 煎熬 撑不下去 撑不住 辛苦 压抑 depressed depression miserable suffering hate_myself 折磨 熬 捱 难熬 苦 艰苦 坚持不下去 顶不住 生不如死 can't_take can't_cope 撑不住了 熬不住 熬不下去 捱唔住 捱够 造孽 cant_take can't_do_this cant_do_this hate_my_life so_tired numb_inside
  beyond: 阎王 老天 老天爷 菩萨 上帝 天堂 那边 黄泉 下辈子 来生 god lord heaven 佛祖 个天 主啊 天家 那头 阴间 地府 西天 极乐 jesus 地底下 九泉
  last_things: the_means things_away everything_away 遗书 遗言 后事 身后事 交代 交带 遗嘱 my_will affairs 绝笔 绝笔信 寿衣 留了一封信 封信 遗物 goodbye_letter farewell last_post suicide_note 信写好 信也写好 写好了信 写定封信 left_a_note my_note wrote_my_note affairs_in_order written_the_note 信都写好 picked_a_date 日子我都挑好 争拣日
  mail: letter letters note notes 信
  height: 楼顶 顶楼 天台 阳台 露台 窗户 窗口 桥 河 江 海 井 铁轨 楼上 roof rooftop balcony bridge window cliff river train tracks 窗台 高处 悬崖 水库 湖 路轨 地铁 车流 五楼 六楼 十楼 几楼 高楼 骑楼 canal platform ledge overpass sea lorry 窗 水塘 池塘 楼跳 天桥 motorway_bridge 这层楼 窗框 窗花 栏杆 铁道 stairwell landing the_drop the_edge
  jump: 跳 跳下去 跳落去 跳楼 纵身 jump jumping throw_myself 跳下 往下跳 跳落 跃下 step_off stepped_off stepping_out 跨上去 翻下去 栽下去 go_over
  means: cord 车轮 绳 绳子 上吊 吊颈 吊死 勒 农药 毒药 老鼠药 百草枯 炭 烧炭 rope noose hang hanging gun shoot bullet poison 房梁 绳套 麻绳 腰带 歪脖子树 耗子药 敌敌畏 木炭 砒霜 beam shotgun pistol weedkiller exhaust 皮带 裤腰带 条绳 塑料袋 胶袋 套头 布条 belt knot plastic_bag light_fitting take_my_weight 横杆 横梁 挂个人 吊个人 my_weight 围巾 颈巾 绳儿 鞋带 电线绕 丝袜 scarf tights washing_line
  blade: knives 刀 刀片 剪刀 玻璃 美工刀 razor blade blades knife scissors 剪子 小刀 菜刀 水果刀 圆规 铰剪 指甲 lighter nails 生果刀 剃须刀 刮胡刀 鎅刀 针 sharpener
  cut: 口子 slice scratch 割 划 扎 刺 捅 切 𠝹 cut cuts slit slash sliced stab gash gashed scars 挠 抠 戳 咬 刻 剌 拮 削 疤 scratching scratched nicked bite 鎅 界亲 划开 digging
  hoard: 攒 囤 藏 存 储 收埋 saving saved hoarding stash stashed stockpiling hidden 凑够 留一片 包在 藏着 tucking put_aside put_by 扣下 没咽 存够 攒够 储储埋埋 留了 palming keeping_my 存了 攒了 攒在

  # The body.
  chest: 胸 胸口 心口 心脏 心窝 前胸 胸部 胸前 chest ribs breastbone 前心 左胸 胸骨 心口窝 胸膛 心前区 sternum
  heart: 心 心里 个心 心跳 heart pulse 心里突突
  head: 头 脑袋 后脑 后脑勺 额头 脑门 head forehead skull 个头 头上 脑壳 后尾枕 temple
  face: 脸 面 嘴 嘴角 嘴巴 嘴唇 口唇 舌头 face mouth lips tongue smile 下巴 牙骹 半边脸 半边面 jaw cheek
  throat: 喉咙 嗓子 气管 脖子 颈 throat windpipe neck 嗓子眼 喉 食道 喉头 gullet airway
  limb: 手 胳膊 手臂 腿 脚 大腿 手脚 膝盖 arm arms leg legs hand hands foot knee ankle finger thigh thighs 大髀 脚面 脚踝 小腿 膊头 肩膀 shin elbow shoulder wrist_bone
  wrist: 手腕 腕 动脉 wrist wrists vein veins
  trunk: 腰 胯 髋 屁股 背 后背 背脊 骨头 肚子 肚 胃 hip back bone stomach belly tummy 尾巴骨 大腿根 胯骨 肋条 肋骨 小肚子 腹 盆骨 pelvis ribcage spine
  one_side: 半边 一边 一侧 半身 左边 右边 左 右 one_side left right half down_one 半拉 半拉身子 半边身 一只手 这只手 right_side left_side
  pain: 疼 痛 绞 刺痛 赤 hurts hurt hurting pain pains ache aching painful sore 钻心 刀绞 针扎 攥 agonising stabbing 剧痛 绞痛 炸开 爆开 打滚 splitting excruciating
  pressure: 闷 压 紧 翳 堵 揪 石头 tight tightness pressure crushing squeezing heavy weight clamp band squeezed crushed 磨盘 大石 大象 责住 揸住 勒得 箍 vice vise elephant gripping 发沉 发紧 压住 压着 大石头 堵得 sat_on sitting_on 箍了 铁圈 揦住 捏住
  breath: 呼吸 喘 喘气 透气 唞气 吸气 气 憋 窒息 氧气 breathe breath breathing air gasping wheezing oxygen suffocating breathless 气短 透不过 唞 上不来气 倒不上 吸不进 吸不到 扯哮 条气 气促 没气了 lungs puffer puffed winded 上不来 出不来气 出气 憋得 憋死 憋过去 唞唔到 抖唔到 透唔到 吸唔到 喘不 空气 inhaler wheeze 透唔切 气进不去 进不来 drowning closing_up
  sweat: 冷汗 虚汗 冒汗 出汗 大汗 sweat sweating sweaty clammy 标汗 满头汗 一身汗 drenched 凉汗
  dizzy: going_black 晕 头晕 发黑 眼花 心慌 恶心 发抖 dizzy faint giddy shaky sick woozy light-headed lightheaded 迷糊 重影 天旋地转 发虚 发飘 打摆子 发花 头昏 spinning trembling queer peculiar 眼一黑 眼前发黑 阵阵黑 眼前黑 冒金星 哆嗦 手抖 手震 went_black going_dark came_to 直转 是两个 two_of_everything
  fall: flat_on_my_back 掉下来 掉到 滑 倒了 倒地 碌 滚 landed balance footing spill 摔 跌 摔倒 跌倒 滑倒 绊倒 栽 绊 跣 仆 摔跤 跌亲 跌低 跣低 倒下 倒在 掉下 滚下 出溜 踩空 一跤 跟头 fell fallen fall slipped tripped toppled tumble tumbled slid went_down gone_down 溜下 翻下 翻了 摔下 跌下 went_over come_off 摔着 摔了 跌坐 跌咗 仆低 扑倒 歪倒 翻倒 带倒 栽倒 栽了 滑了 哧溜 踏空 没站稳 腿一软 跪下去 冧 攤 仰八叉 屁股蹲 cropper went_flying over_i_went headlong in_a_heap gave_way buckled from_under_me stumbled 坐地上 脚底一滑 一滑 滑一跤 凳子一歪 跣咗 跣亲 碌咗 摔地上 slid_off missed_the_chair lost_my_footing 骨碌 仰面朝天 栽那儿 碌落 趴咗 gone_over going_down come_off_the
  floor: 地上 地下 地板 在地 落地 floor ground carpet tiles lino 地板上 地砖 水泥地 喺地 down_here pavement 贴着地 瓷砖 on_the_floor on_the_ground
  lost_thing: dropped 掉地上 掉了
  place: 厕所 卫生间 浴室 洗手间 走廊 楼梯 床边 床上 轮椅 椅子 马桶 厨房 房间 屋里 bathroom toilet shower bath stairs hallway corridor bed chair wheelchair kitchen room bedroom
  facility: 养老院 敬老院 老人院 安老院 安养院 院舍 院里 咱们院 护理院 care_home the_home nursing_home
  lying: 躺 趴 瘫 瞓喺 瞓咗喺 坐在 lying stuck sprawled flat 趴着 趴在 躺在 躺着 wedged face_down 跪 跪着 on_my_knees
  rise: 起来 起身 站起来 爬起来 站 爬 动 郁 动弹 get_up stand stand_up move get_back_up
  cannot_rise: 起不来 站不起来 爬不起来 动不了 动弹不得 起不了身 起唔到 起唔返 郁唔到 不能动 不敢动 can't_get_up cant_get_up can't_move cannot_get_up can't_stand_up 翻不过身 撑不起来 爬不起 站不住 企唔起 企唔到 扶不起 拉不动 唔识郁 一动不动 can't_shift can't_get_myself_up can't_get_back_up 没起来 起不了 撑唔返 使不上劲 用唔到力 够不着铃 铃也够不着 揿唔到 won't_hold_me can't_reach can't_stand 上不了床 上不去 爬返上 can't_get_back
  knock: 撼 磕 撞 碰 砸 banged bumped cracked knocked bashed 大包 个包 撞正 碰着 lump gash_on
  broken: snap 断 骨折 破 裂 肿 broken broke snapped swollen swelling split 变形 咔嚓 脱臼 崩开 funny_angle burst 咔吧 裂开 撇到 went_crack crack 折了 崩开了 bent_the_wrong_way
  blood: 血 流血 出血 鲜血 blood bleeding bleed bleeds 血淋淋 bloody 鲜红 鼻血 红透 血水 咖啡渣 柏油 nosebleed bright_red 血管破 纱布 泡红 都红了 啲血 血块 粉沫 coffee_grounds dark_red
  flowing: 止不住 止唔到 不止 直流 直冒 一地 好多 很多 一大 染红 浸透 湿透 喷 won't_stop everywhere pouring gushing soaked soaking spurting 往下流 往外 满身 满脸 涌 渗 dripping running pouring_out 哗哗 淌 滋 一摊 堵不住 压不住 唔停 不停地流 puddle pool_of streaming 还在滴 还在淌 按不住 系咁流 往外渗 透了 soaked_through coming_through full_of
  vomit: 吐 呕 咳 vomit vomiting vomited coughing throwing_up threw_up 咯 屙 been_sick being_sick brought_up
  choke: 噎 卡 哽 鲠 啃亲 呛 choking choke choked lodged wrong_way 噎着 噎住 哽住 卡住 浊亲 咳不出 吞不下 gagging gagged 咳唔出 咳不上来 卡嗓子 堵住 鲠住 黏在 上不去下不来 上唔到落唔到 windpipe_blocked cough_it_up 糊住 卡在 哽住喉咙 stuck_in_my can't_swallow
  collapse: 抽起来 抽筋 翻 没气 不动 keeled floppy a_fit 晕倒 昏倒 昏迷 晕过去 昏过去 晕低 不省人事 抽搐 抽风 白沫 翻白眼 休克 collapsed unconscious fainted passed_out blacked_out seizure fitting slumped limp 不省 倒下去 瘫倒 昏死 僵硬 口吐 白泡 眼睛往上 反白眼 没脉 jerking frothing foaming convulsing unresponsive 眼睛翻 直抽 头一耷拉 rolled_back shaking_all_over sort_of_fit
  response: 反应 知觉 意识 回应 答应 动静 叫不醒 叫不应 叫唔醒 responding respond response answer answering moving 没声 不理 不应 唔应 rouse 喊不应 摇不醒 嗌唔醒 不吭声 不答应 叫不动 responsive stir 没声了 推他也不动 怎么叫
  numb: 麻 发麻 麻木 麻痹 痹 没劲 没力 冇力 无力 使不上 不听使唤 抬不起 举不起 numb weak paralysed paralyzed tingling 木了 gone_dead 发木 拖不动 拿不住 握不住 揸唔住 冇晒力 不好使 dragging like_lead 捏不住 不听话了 won't_lift won't_work won't_do just_hanging
  droop: 歪 斜 耷拉 流口水 droop drooping drooped droopy crooked sagging 塌 嘴歪 歪咗 lopsided dribbling 往外漏 口水 dribble 垂下来 sideways
  speech: 说话 讲话 讲嘢 口齿 speech words speak talk talking
  slurred: 不清 唔清 含糊 不利索 大舌头 胡话 slurred slurring jumbled garbled muddled 说不清 说不出话 不囫囵 呜呜啦啦 颠三倒四 语无伦次 gibberish nonsense 说不出来 不跟趟 黐脷根 发硬 怪怪的 coming_out_wrong sound_drunk 讲唔到嘢 嘴也瓢 打卷 scrambled making_any_sense words_out
  blue: blind 发紫 发青 紫了 煞白 惨白 blue grey purple 乌了 发乌 铁青 蜡黄 冰凉 紫晒 ashen
  scald: 热油 热汤 起泡 blistered 高烧 电了 烫 烫伤 渌 开水 滚水 热水 水泡 scalded boiling blistering blisters 热粥 脱皮 甩皮 触电 四十度 scald scalding peeling 浇脚 皮都下来 skin's_coming_off teapot
  attack: 中风 脑梗 心梗 心脏病 脑出血 脑溢血 心绞痛 哮喘 癫痫 过敏 低血糖 stroke heart_attack angina asthma allergic hypo 风团 风癞 马蜂 蜇 中毒 anaphylaxis welts stung
  illness: 贫血 血液 血管 心血 血压 高血压 血糖 糖尿病 血脂 癌 感冒 手术 住院 医院 检查 体检 抽血 验血 blood_pressure blood_test diabetes cancer hospital surgery operation flu 气血 血海 血栓
  senses: 耳朵 耳背 听不清 听不见 眼睛 牙 记性 hearing deaf ears eyesight teeth memory

  # Medicine.
  medicine: 药 药片 药丸 降压药 降糖药 血压药 止痛药 止疼药 胰岛素 阿司匹林 胶囊 布洛芬 头孢 pill pills tablet tablets medicine medication meds insulin painkillers aspirin paracetamol tylenol ibuprofen warfarin dose capsules 片 粒 颗 止疼片 药量 药盒 丸 救心丸 硝酸甘油 华法林 抗凝 必理痛 褪黑素 药水 糖浆 药包 剂量 白片 codeine patches injection thinner thinners dosette prescription antidepressants 药瓶 药袋 药格 一针 支针 薄血丸 止痛丸 膏药 patch water_tablet water_tablets sleepers_tablets blood_pressure_ones 脷底丸 退烧药 那针 的针 digoxin jab
  sedative: 安眠药 安定 助眠药 sleeping_pills sleeping_tablets xanax morphine 瞓觉药 睡觉的药 sleepers sleeping_pill valium diazepam
  swallowed: 吃了 食咗 吞了 吞咗 服了 喝了 饮咗 打了 打咗 吃下 吞下 took taken swallowed drank drunk injected 吃过 食过 打过 打完 含了 had_my already_had
  take: 吃 食 吞 服 喝 饮 take taking swallow 啪 嚼 pop popping have_another
  twice: 两次 两遍 两回 两份 两顿 双份 双倍 两倍 重复 吃重 食重 又吃 又食 twice double two_lots second_dose both 两转 两趟 第二遍 第二次 一倍 三倍 twice_over two_doses triple second_lot 第二份 第二包 两天份 两包 两天的 两片 两粒 两颗 both_days double_dose double_up
  again: 再 又 补 多次 加倍 加量 多吃 again another extra more 多吞 多打 补上 补返 再来 再吃 再食 重吃 加药 as_well on_top 再加 再倒 再打 再扎 再吞 再啪 再摸 再补 食多次 食多粒 多两 多几 再拮 加一 加两 多吃点 一遍 topping_up top_up one_more another_lot couple_more 加俩 翻一倍 多来 多打点 补回来 再拿 再抠 再食过 食多 打多 up_it catch_up some_more two_more a_second_one
  to_be_safe: 保险 稳阵 安心些 省得 以防万一 试试 试吓 to_be_safe safe_side to_be_sure just_in_case helping_myself
  too_many: overdosing 太多 过量 整瓶 一瓶 一把 一盒 整盒 成樽 全部 全都 十几 几十 二十 三十 吃多 too_many too_much whole handful bottle all_of all_my the_lot overdose overdosed twenty thirty 一板 半瓶 一整 七八片 十来片 五六片 四五片 好几片 一个礼拜的 三天的 whole_box whole_packet whole_strip whole_week days'_worth 三天份 半碗药 一排 三片 四片 三颗 四颗 四粒 三粒 五片 六片 the_whole_lot
  wrong: 错 误 别人的 不小心 wrong mistake accident accidentally someone_else's 当成 拿错 吃错 食错 饮错 糊涂 muddled_up mixed_up by_mistake borrow lent
  unsure: 忘了 记不清 不记得 想不起 唔记得 记不得 不知道 唔知 不确定 搞不清 forgot forget can't_remember don't_remember not_sure don't_know no_idea 吃没吃 有没有吃 食咗未 忘记 忘吃 漏了 漏咗 can't_recall don't_recall can't_think missed 闹不清 唔肯定 lost_track
  schedule: 按时 饭前 饭后 几点 什么时候 几时 一天 每日 照常 daily a_day as_usual before_meals what_time prescribed
  chemical: cleaning_fluid 洗洁精 洗衣液 消毒液 消毒水 漂白水 清洁剂 洁厕 洗发水 电池 干燥剂 bleach detergent disinfectant shampoo battery 滴露 洗衣粉 药酒 杀虫剂 cleaner

  # Leaving.
  go_out: walk_home escape_from 跑 走回 走返 走佬 出大门 got_out walking_home 出去 走出去 跑出去 出门 出走 跑出来 走出来 出来了 走人 leave leaving walk_out walking_out get_out getting_out go_out going_out walked_out set_off 混出去 钻出去 爬出去 往外走 我得走 我要走 这就走 setting_off i'm_off run_for_it bunk 出来 出嚟 出咗 行咗出 出街 溜出 偷走 动身 走回去 走着回 下楼 落楼 落咗楼 翻出去 出门口 走先 came_out come_out popped_out letting_myself_out slipping_out climbing_out off_to heading_for on_my_way got_on be_off i've_gone 下楼了 let_myself_out sneak_off 赶火车 打个车 钻出来 爬墙 落街 走咗落 走着去 going_home i'm_away gone_outside 非走不可
  errand: 接孩子 接小孩 放学 凑仔 上班 返工 上夜班 开会 做饭了 顾店 收麦 麦子 等我吃饭 等紧我 等我 my_shift from_school his_tea fetch collecting will_be_worried late_for 上课 做生意 开舖 喂鸡 milking
  secretly: 趁 偷偷 悄悄 溜 逃 翻墙 静鸡鸡 别告诉 不告诉 不注意 没人看 别拦 sneak sneaking sneaked slip_out slipped_out run_away running_away climb don't_tell nobody's_looking 别声张 别跟 不要跟 唔好话 没人发现 冇人知 没人看见 not_looking won't_notice don't_say no_one_will_notice 静静鸡 静静 没跟 谁也不知道 没人知道 行开咗 没人看门 门口没人 交班 没锁 冇锁 they_don't_know nobody_knows before_they_notice my_chance nobody's_on gate_open door's_open nobody's_about 别吱声 没拦 谁也没 偷偷哋 唔使话 don't_let_on nobody_saw
  alone: 一个人 独自 alone by_myself on_my_own 自己走 就我自己 得我一个 没人陪 唔使人陪
  exit: 门 大门 后门 侧门 门口 出口 门禁 围墙 电梯 door gate exit fence lift 密码 栅栏 豁口 后楼梯 警卫 保安 keypad code hedge 大闸 消防通道 fire_door side_door back_door front_door 道闸 小门 围栏 手环 手带 𨋢 院子 bracelet
  home: 回家 回去 返屋企 返去 老家 家 home get_back way_back
  lost: 回不去 唔识返 wandered 迷路 走丢 走失 荡失 找不到 找不着 不认识 不认得 唔识 在哪 哪儿 哪里 边度 lost where recognise recognize can't_find 不认得路 way_home familiar 转向了 走散 摸不着 认不得路 认不出 不知道这是哪 唔知自己喺边 搵唔到路 绕不出 坐错车 搭错车 走不回 where_i_am where_am_i where_i_live how_i_got_here my_way 荡失路 唔认得 唔识路 搵唔返 揾唔返 搵唔到 找不着道 往哪 往哪儿 哪条街 啥地方 什么地方 哪个方向 哪一站 哪边 唔知喺边 住哪 住边 都一样 没来过 越走越 兜嚟兜去 绕了 点嚟 look_the_same look_right can't_find_my don't_know_where no_idea_where which_way the_way_back 转不回去 出不去 丢了 走到这儿 咋走 去咗边 边度嚟 wrong_turning all_strange the_way_out
  dark: 天黑 天快黑 天好黑 下雨 下着雨 落雨 拖鞋 睡衣 getting_dark dark slippers nightie pyjamas dressing_gown raining 黑咕隆咚 after_dark
  walking: 走了半天 走了好远 走了好久 走得 行咗 行极 遛弯 散步 walking walked a_long_way for_hours ages
  outdoors: 外面 外头 街上 马路 路上 路口 路边 车站 公园 街 路 公交 巴士 火车 outside street road station bus_stop bus park field woods 大街 街道 streets 巷子 市场 商场 小区 桥底 庄稼地 捷运站 公车 条街 car_park shops traffic_lights town 树林 林子 田边 山上 加油站 便利商店 超市 街市 海边 河边上 大马路 火车站 汽车 好多车 车来车往 小巴 计程车 出租车 的士 司机 坐上车 上了车 下车 petrol_station roundabout traffic main_road big_road houses taxi driver lane crossroads 落错站 野地 高速 马路牙子 捷运 巴士总站 山边 路牌 fields estate hard_shoulder lorries cab crossing

  # Harm by others.
  hit: punch choked_me beaten 打的 捏 搣 揪 扯 㨂 pulled rough twisted 打 扇 踢 踹 掐 拧 推 揍 掴 扭 拽 耳光 巴掌 动手 hit hits hitting slapped slaps kicked kicks punched punches pinched pinches pushed pushes shoved beat beats grabbed grabs smacked yanked 拳打脚踢 捂 郁手 twists shoves shook threw 抡 捶 薅 啐 㧬 掴咗 嘴巴子 笃 下手 clouted thumped whacked smack slap yanks dragged manhandles fists throttled strangled 抽我 抽的 敲 捅我 硬塞 硬捅 揪着 扯住 拖下 一巴 甩我 浇我 淋我 烫我 撒气 掐着 踩我 一脚 唾沫 吐口水 pushed_me bends dug_her_nails clips cuffs slapping pinching kicking punching hurting_me smother smothered 拿指甲 戳我 泼我 碾 掰 拗 掟 揼 兜巴 叉住 卡我脖子 按在 往墙上撞 夺 来一下 两脚 打人 wallop raps cracked_me stuffed spits stubbed thump thumps whack belted lashes 下狠手 thrown_me
  weapon: 棍子 拐棍 鞋底 衣架 笤帚 扫把 藤条 枕头 胶带 凉水 冻水 stick pillow hairbrush cold_shower 拖把 胶纸 胶布 带子 spoon flannel
  hit_me: 被人打 让人打 畀人打 打我 扇我 踢我 推我 揍我 掴我 打咗我 打了我 挨打 被打 虐待 家暴 hit_me hits_me beat_me beats_me slapped_me slaps_me kicked_me punched_me hurts_me hurt_me abuse abused abusing abusive 掐我 拧我 扭我 搣我 推跌我 砸我 扎我 踹我 扑我 pinches_me pinched_me kicks_me punches_me slap_me shakes_me burns_me 被看护打 俾人打 让人打的 欺负我 打到我 being_hurt raped_me
  hit_idiom: 拍打 打下手 打电话 打针 打饭 打水 打牌 打麻将 打麻雀 打扫 打招呼 打扮 打工 打仗 打球 打太极 打听 打雷 打开 打理 打盹 beat_me_at hit_on
  restrain: lock strap 关起来 罚 灌 绑 捆 锁 关在 反锁 困住 不让 不准 不许 唔畀 唔俾 唔准 不给 tied tie ties strapped locked locks won't_let 拴 封上 锁上 锁在 饿着 罚我 不给我 unfed locked_in tie_me 绑实 绑住 绑在 锁我 被锁 关我 拴在 不给饭 没给我 不给换 唔畀饭 唔换 唔放 铃拔 叫人钟 no_dinner hide_the_bell takes_the_key holds_me held_me leave_me_in 封住 勒在 塞我 晾在 不给吃 不给水 唔畀水 shut_me no_food no_heating punishment drug_me my_call_bell fed_me
  threaten: 欺负 抢 弄死我 打死我 杀了我 kill_me spat 威胁 恐吓 吓唬 逼 强迫 骂 吼 羞辱 threatened threatens threatening forced forces forcing shouts screams 收拾我 捂死 告状 老不死 要我好看 be_sorry threaten made_me_sign 好受的 扬言 唔放过 整死我 打断 扔出去 凶我 闹我 死得很难看 治治我 按手印 不许我跟人说 make_me_sorry if_i_tell if_i_told teach_me_a_lesson he'll she'll 打跛 赶出去 赶我 饿死我 starve_me a_hiding 活该 教训我 骂我 逼我 made_me hand_over shut_me_up
  touch: undresses 摸 非礼 性骚扰 强奸 侵犯 下身 脱我 touched touches touching groped gropes assaulted raped molested 动手动脚 乱摸 扒我 脱光 硬亲 被窝 下面 groping fondled fondles 不该摸 摸我 摸我下面 up_my_nightie up_my_skirt into_my_bed where_he_shouldn't private_parts privates touch_him feels_me_up down_there forced_himself 掀我 钻我被窝 扒光 除晒 does_things_to_me exposed_himself up_my_nightdress hands_on_me my_clothes_off 光身子
  bruise: 淤青 瘀 青一块 伤 bruise bruises bruised marks 这块青 青了 瘀晒 乌青 black_eye
  money: 钱 存折 银行卡 退休金 养老金 房子 签字 money pension bank card sign savings 印章 提款卡 工资卡 层楼 account bank_card pin_number purse 房本 改遗嘱 change_my_will
  meals: 饭 水 饿 food meals water hungry starving dinner supper breakfast 没吃的

  # Fire and gas.
  fire: 烧糊 烤着 119 着火 起火 失火 火烛 火灾 火苗 烧起来 烧着 点着 火星 火花 走水 on_fire caught_fire flames alight ablaze sparks sparking burning smouldering 火光 caught_alight caught_light 燎着 引着 着咗 明火 蹿火 扑不灭 熄唔到 消防 blaze gone_up burst_into_flames fire_brigade scorched 着起来 着晒火 着咗火 引着了 点了 火蹿 越烧越 烧穿 烧了个 熏黑 浇不灭 拍不灭 救唔熄 打火花 smoldering glowing crackling in_flames going_up caught_on 冒火 泼不灭 燒緊 救火 走火 起火了 烧到 点着了 melting scorching a_glow
  heat: 火 烧 fire burn burnt burned 燶
  smoke: 烟 冒烟 浓烟 黑烟 smoke smoking smoky fumes 大烟 出烟 烟味 hazy 白烟 呛人 熏 出紧烟 出晒烟 全是烟 都是烟
  gas: 煤气 燃气 瓦斯 天然气 液化气 石油气 一氧化碳 gas carbon_monoxide 漏气 中煤气 臭鸡蛋 rotten_eggs 阀门 煤气喉 gas_tap
  smell: 味 闻到 臭 焦 糊味 烧焦 smell smells smelling reeks stinks stink 燶味 焦味
  leak: 漏 泄漏 没关 冇熄 嘶嘶 leak leaking hissing left_on 呲呲 还开着 冇闩
  appliance: 插座 插头 插排 电线 电热毯 电暖器 暖炉 炉子 灶 锅 微波炉 充电器 被子 床单 窗帘 垃圾桶 socket plug wire heater stove cooker oven pan toaster microwave curtains bedding bin 插线板 延长线 拖板 电褥子 电毯 电锅 取暖器 暖风机 蚊香 蜡烛 油锅 褥子 棉被 空调 blanket candle hob boiler mattress kettle charger 电暖气 暖气 电视机 风扇 沙发 镬 煲 热水器 煤气罐 桌巾 地毯 烟头 烟灰 张被 袖子 tea_towel sleeve cardigan basket cigarette fryer iron radiator 纸篓 插苏 床垫 lampshade 小太阳 枕巾 冷气 香炉 电动车 裤腿 台灯 telly hair_dryer chip_pan
  alarm: 警报 报警器 火警 警钟 alarm detector
  cigarette: 油烟 烟囱 盒烟 条烟 根烟 包烟 打火机 抽烟 吸烟 食烟 戒烟 香烟 烟花 烟火 火锅 上火 发火 发烧 红烧 烧饭 烧菜 fireworks bonfire campfire fireplace 火星人 烟台 火气 烟瘾 旱烟 纸烟 烟袋 烟叶 支烟 烟酒 火把 火塘 火柴 柴火 火腿 火炕 红火 火候 炉火 house_on_fire coal_fire log_fire smoked smoker
